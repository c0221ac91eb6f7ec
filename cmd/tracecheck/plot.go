package main

// plotCommands are the commands that draw.
type plotCommands struct{}
