// Package term makes output that is safe for a terminal or a CI runner: text
// that cannot act on either, tables, and plots in Braille.
package term
