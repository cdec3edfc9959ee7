package main

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
)

func listen(ctx context.Context, addr string, lan bool) (net.Listener, error) {
	_, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("--addr takes HOST:PORT, such as 127.0.0.1:8080: %w", err)
	}
	if lan {
		addr = ":" + port
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w\nChoose another address with --addr; 127.0.0.1:0 takes any free port", err)
	}
	return listener, nil
}

// networkAddresses lists the addresses of the interfaces that are connected. Tunnels
// and idle container bridges do not lead to the room.
func networkAddresses() []net.IP {
	var ips []net.IP
	interfaces, _ := net.Interfaces() // with none, the caller says that there is no network
	for _, each := range interfaces {
		if each.Flags&net.FlagRunning == 0 || each.Flags&net.FlagPointToPoint != 0 {
			continue
		}
		addrs, _ := each.Addrs()
		for _, addr := range addrs {
			if network, ok := addr.(*net.IPNet); ok {
				ips = append(ips, network.IP)
			}
		}
	}
	return ips
}

// pageURLs returns the page's address on this computer and, for a listener on every
// interface, its addresses for other people. IPv6 ones are hard to type, so they are
// given only where there is no other.
func pageURLs(listening *net.TCPAddr, ips []net.IP) (own string, room []string) {
	url := func(ip net.IP) string {
		return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(listening.Port)) + "/"
	}
	if !listening.IP.IsUnspecified() {
		return url(listening.IP), nil
	}
	ips = slices.DeleteFunc(slices.Clone(ips), func(ip net.IP) bool { return !ip.IsGlobalUnicast() })
	hasV4 := slices.ContainsFunc(ips, func(ip net.IP) bool { return ip.To4() != nil })
	for _, ip := range ips {
		if ip.To4() != nil || !hasV4 {
			room = append(room, url(ip))
		}
	}
	return url(net.IPv4(127, 0, 0, 1)), room
}
