package main

import "tracecheck/internal/author"

type rulesSnippetCommand struct {
	Pack string `arg:"" help:"A built-in pack's name, or a pack file."`
}

func (c *rulesSnippetCommand) Run(a *app) error {
	packs, err := a.packs([]string{c.Pack})
	if err != nil {
		return err
	}
	return author.Snippet(a.stdout, packs[0], a.settings.Lang)
}
