package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/cobra"

	"github.com/metricmargin/metricmargin/cmd/server/internal/site"
)

func TestPageURLs(t *testing.T) {
	for _, c := range []struct{ listening, interfaces, own, room string }{
		{"127.0.0.1", "192.0.2.7", "http://127.0.0.1:80/", ""},
		{"::1", "", "http://[::1]:80/", ""},
		{"::", "127.0.0.1 fe80::1 2001:db8::1 192.0.2.7", "http://127.0.0.1:80/", "http://192.0.2.7:80/"},
		{"::", "127.0.0.1 2001:db8::1", "http://127.0.0.1:80/", "http://[2001:db8::1]:80/"},
		{"0.0.0.0", "127.0.0.1", "http://127.0.0.1:80/", ""},
	} {
		var ips []net.IP
		for ip := range strings.FieldsSeq(c.interfaces) {
			ips = append(ips, net.ParseIP(ip))
		}
		own, room := pageURLs(&net.TCPAddr{IP: net.ParseIP(c.listening), Port: 80}, ips)
		if own != c.own || !slices.Equal(room, strings.Fields(c.room)) {
			t.Errorf("%+v: got %s and %v", c, own, room)
		}
	}
}

func TestListensOnLoopbackUnlessAsked(t *testing.T) {
	if addr := newCommand().Flag("addr").DefValue; addr != "127.0.0.1:8080" {
		t.Errorf("the default address is %s", addr)
	}
	for _, lan := range []bool{false, true} {
		listener, err := listen(t.Context(), "127.0.0.1:0", lan)
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		if ip := listener.Addr().(*net.TCPAddr).IP; ip.IsUnspecified() != lan || ip.IsLoopback() == lan {
			t.Errorf("with lan %v it listens on %v", lan, ip)
		}
		if _, err := listen(t.Context(), listener.Addr().String(), lan); err == nil || !strings.Contains(err.Error(), "--addr") {
			t.Errorf("a busy port gave %v, want advice on --addr", err)
		}
	}
}

func TestServesThePrintedAddressAndStopsCleanly(t *testing.T) {
	page := fstest.MapFS{"index.html": {Data: []byte("<head>")}, "web/main.js": {}, "assets/a.json": {}}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, out := io.Pipe()
	stopped := make(chan error, 1)
	go func() {
		stopped <- serve(ctx, &site.Builder{Source: page, Precompiled: fstest.MapFS{}}, "127.0.0.1:0", true, out)
		out.Close()
	}()

	lines := bufio.NewScanner(printed)
	lines.Scan()
	own, err := url.Parse(strings.TrimPrefix(lines.Text(), "Open "))
	if err != nil || own.Hostname() != "127.0.0.1" {
		t.Fatalf("the first line is %q", lines.Text())
	}
	lines.Scan()
	room, shared := strings.CutPrefix(lines.Text(), "Others on this network open ")
	if !shared && !strings.Contains(lines.Text(), "no network") {
		t.Errorf("the second line is %q", lines.Text())
	}
	go func() { _, _ = io.Copy(io.Discard, printed) }()

	response, err := http.Get(own.String())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK || shared && !strings.Contains(string(body), room) {
		t.Errorf("got %s, want the page with the room's address %q:\n%s", response.Status, room, body)
	}
	interrupt()
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}

func TestADoubleClickFindsAFreePortAndKeepsAnErrorInSight(t *testing.T) {
	busy, err := listen(t.Context(), "127.0.0.1:0", false)
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	for _, doubleClicked := range []bool{false, true} {
		var window strings.Builder
		cmd, keys, addr := newCommand(), strings.NewReader("\n"), ""
		cmd.SetArgs([]string{})
		cmd.SetIn(keys)
		cmd.SetOut(&window)
		cmd.SetErr(&window)
		_ = cmd.Flag("addr").Value.Set(busy.Addr().String())
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			addr = cmd.Flag("addr").Value.String()
			return errors.New("out of order")
		}
		status := execute(t.Context(), cmd, doubleClicked)
		moved, waited := addr != busy.Addr().String(), keys.Len() == 0
		if status != 2 || moved != doubleClicked || waited != doubleClicked || !strings.Contains(window.String(), "out of order") {
			t.Errorf("double click %v: exit %d at %s, waited %v, with:\n%s", doubleClicked, status, addr, waited, &window)
		}
	}
	if cobra.MousetrapHelpText != "" {
		t.Error("cobra would refuse a double click")
	}
}
