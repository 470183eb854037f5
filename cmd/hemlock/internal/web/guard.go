package web

import (
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// contentPolicy lets the page load its own files and nothing else. The blob is
// the dice chart, which the page is sent as text.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard turns away requests that another site, or a stranger on the network, could make.
func (o Options) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")

		switch origin := r.Header.Get("Origin"); {
		case !o.answersTo(r):
			writeError(w, refuse(http.StatusForbidden, "this server is not %.80q; use the link that hemlock serve printed", r.Host))
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			writeError(w, refuse(http.StatusForbidden, "requests from %.80q are refused; only the server's own page may call it", origin))
		case !o.admits(w, r):
			header.Set("WWW-Authenticate", "Bearer")
			writeError(w, refuse(http.StatusUnauthorized, "the token is missing or wrong; use the link or QR code that hemlock serve printed"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo reports whether the Host header names this server. Any other name
// may be a site that has pointed its own DNS here. The port is left alone, so
// that a forwarded one works.
func (o Options) answersTo(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	ip, err := netip.ParseAddr(name)
	if err != nil {
		return strings.EqualFold(name, "localhost") || name != "" && strings.EqualFold(name, o.HostName)
	}
	return ip.IsLoopback() || ip.Unmap() == localAddress(r).Addr().Unmap()
}

func localAddress(r *http.Request) netip.AddrPort {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return local.AddrPort()
}

// admits checks the token. One that comes in the link is kept in a cookie for
// the requests that the page goes on to make.
func (o Options) admits(w http.ResponseWriter, r *http.Request) bool {
	if o.Token == "" {
		return true
	}
	matches := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(o.Token)) == 1 }
	// Browsers share cookies between the ports of a host.
	name := fmt.Sprintf("hemlock-%d", localAddress(r).Port())
	if matches(r.URL.Query().Get("token")) {
		http.SetCookie(w, &http.Cookie{Name: name, Value: o.Token, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
		return true
	}
	if cookie, err := r.Cookie(name); err == nil && matches(cookie.Value) {
		return true
	}
	bearer, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return found && matches(bearer)
}
