// Server serves the metricmargin page, or exports it as a static site.
//
//	server [--addr 127.0.0.1:8080] [--lan] [--export DIR]
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"github.com/metricmargin/metricmargin/cmd/server/internal/site"
)

func main() {
	// A write to a closed pipe is then an error, and not the end of the server. Ignoring
	// the signal would pass that on to the compiler.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := execute(ctx, newCommand(), mousetrap.StartedByExplorer())
	stop()
	os.Exit(status)
}

// execute returns the exit status.
func execute(ctx context.Context, cmd *cobra.Command, doubleClicked bool) int {
	cobra.MousetrapHelpText = "" // or cobra would refuse a double click
	if doubleClicked {
		suitDoubleClick(cmd)
	}
	err := cmd.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		cmd.PrintErrln("Interrupted.")
		return 130
	}
	cmd.PrintErrln("Error:", err)
	if doubleClicked {
		holdWindow(cmd.InOrStdin(), cmd.ErrOrStderr())
	}
	return 2
}

func newCommand() *cobra.Command {
	var (
		addr, exportDir string
		lan             bool
	)
	cmd := &cobra.Command{
		Use:           "server",
		Short:         "Serve the metricmargin page, or export it as a static site",
		Args:          cobra.NoArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			builder := newBuilder(log.New(cmd.ErrOrStderr(), "", 0))
			if cmd.Flags().Changed("export") {
				return export(cmd.Context(), builder, exportDir, cmd.OutOrStdout())
			}
			return serve(cmd.Context(), builder, addr, lan, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 takes any free one")
	cmd.Flags().BoolVar(&lan, "lan", false, "serve the local network too, on the port of --addr, and print the address to share")
	cmd.Flags().StringVar(&exportDir, "export", "", "write a static site into `DIR` and exit")
	cmd.MarkFlagsMutuallyExclusive("export", "lan")
	cmd.MarkFlagsMutuallyExclusive("export", "addr")
	return cmd
}

func export(ctx context.Context, builder *site.Builder, dir string, out io.Writer) error {
	if dir == "" {
		return errors.New("--export needs the name of a folder")
	}
	if err := builder.Export(ctx, dir); err != nil {
		return err
	}
	fmt.Fprintf(out, "Exported to %s. Publish that folder on any static host, under any path.\n", dir)
	return nil
}

func serve(ctx context.Context, builder *site.Builder, addr string, lan bool, out io.Writer) error {
	listener, err := listen(ctx, addr, lan)
	if err != nil {
		return err
	}
	defer listener.Close()
	own, room := pageURLs(listener.Addr().(*net.TCPAddr), networkAddresses())
	if len(room) > 0 {
		builder.ShareBase = room[0]
	}
	if _, err := builder.Build(ctx); err != nil {
		return err
	}
	fmt.Fprintln(out, "Open", own)
	for _, url := range room {
		fmt.Fprintln(out, "Others on this network open", url)
	}
	if lan && len(room) == 0 {
		fmt.Fprintln(out, "This computer is on no network, so nobody else can open the page.")
	}

	server := &http.Server{
		Handler:           builder,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      5 * time.Minute, // a whole class shares one access point
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
