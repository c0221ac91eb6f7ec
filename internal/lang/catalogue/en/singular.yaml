"%d lines": "%d line"
