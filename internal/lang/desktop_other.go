//go:build !windows

package lang

func desktop() Lang { return English }
