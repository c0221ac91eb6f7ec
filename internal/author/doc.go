// Package author helps in writing packs: it surveys what a game prints, drafts
// a first pack, and writes the C++ that prints a pack's lines.
package author
