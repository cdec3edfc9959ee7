package main

import (
	"bufio"
	"fmt"
	"io"
	"net"

	"github.com/spf13/cobra"
)

// suitDoubleClick fits cmd to a window that Windows opened for it alone. Whoever
// double-clicked can give no flags, so a busy port must not be the end.
func suitDoubleClick(cmd *cobra.Command) {
	addr := cmd.Flag("addr").Value
	if probe, err := net.Listen("tcp", addr.String()); err != nil {
		_ = addr.Set("127.0.0.1:0") // a string flag takes any value
	} else {
		_ = probe.Close()
	}
	fmt.Fprintln(cmd.OutOrStdout(), "Keep this window open while you use the page. Close it to stop the server.")
}

// holdWindow keeps an error in sight, since the window closes with the program.
func holdWindow(in io.Reader, out io.Writer) {
	fmt.Fprintln(out, "Press Enter to close this window.")
	bufio.NewScanner(in).Scan()
}
