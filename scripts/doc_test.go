// Package scripts holds only tests: of the release archives, the GitHub Action and the CI recipes.
package scripts
