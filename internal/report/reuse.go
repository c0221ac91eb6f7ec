package report

import "html/template"

// MarkdownText escapes text for anywhere in Markdown but the start of a line.
func MarkdownText(text string) string { return prose(text) }

// Style is the style sheet of every page.
func Style() template.CSS { return template.CSS(style) }
