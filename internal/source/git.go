package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tracecheck/internal/lang"
)

// revision is a C++ file that git says is not as it was at a commit. A renamed file is one that went and one that came.
type revision struct {
	path    string
	old     []byte // nil for a new file
	deleted bool
}

// pathKey is the same for git's spelling of a path and the disk's.
func pathKey(path string) string { return norm.NFC.String(strings.ToLower(path)) }

func git(ctx context.Context, dir string, input io.Reader, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", slices.Concat([]string{"--no-optional-locks", "--literal-pathspecs", "-C", dir}, args)...)
	var complaint bytes.Buffer
	command.Stdin, command.Stderr = input, &complaint
	// A hook's GIT_DIR is of the folder that it runs in, and would make git take dir for the top of the repository.
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	out, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", lang.Errorf("git is not installed, or is not on the PATH")
	} else if said := strings.TrimSpace(complaint.String()); err != nil && said != "" {
		return "", lang.Errorf("git: %s", said)
	}
	return string(out), err
}

func entries(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}

// revisions lists what differs under a root, which is a folder or a file. known is false if git has no C++ there at all.
func revisions(ctx context.Context, root, ref string) (found []revision, known bool, err error) {
	dir, within := root, "."
	if isCPP(root) {
		dir, within = filepath.Dir(root), filepath.Base(root)
	}
	commit, err := git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if _, isSilent := errors.AsType[*exec.ExitError](err); isSilent {
		return nil, false, lang.Errorf("git knows no such commit in %s; name a branch, a tag or a hash, and fetch it if the clone is shallow", dir)
	} else if err != nil {
		return nil, false, err
	}
	tracked, err := git(ctx, dir, nil, "ls-files", "-z", "--", within)
	if err != nil {
		return nil, false, err
	}
	found, err = diff(ctx, dir, within, strings.TrimSpace(commit))
	return found, tracked != "" || found != nil, err
}

// diff is `git diff` with the files that git does not track yet, and with what changed inside submodules.
func diff(ctx context.Context, dir, within, commit string) (found []revision, err error) {
	raw, err := git(ctx, dir, nil, "diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=none", commit, "--", within)
	if err != nil {
		return nil, err
	}
	var blobs []string
	var others []revision
	for fields := entries(raw); len(fields) >= 2; fields = fields[2:] {
		modes, path := strings.Fields(fields[0]), filepath.Join(dir, fields[1]) // old mode, new mode, old id, new id, status
		const submodule = "160000"
		switch {
		case len(modes) < 5:
		case modes[0] == ":"+submodule && modes[1] == submodule:
			inside, err := diff(ctx, path, ".", modes[2])
			if err != nil {
				return nil, lang.Errorf("%s: %w", path, err)
			}
			others = append(others, inside...)
		case strings.Trim(modes[2], "0") == "":
			others = append(others, allNew(path)...)
		case isCPP(path):
			found, blobs = append(found, revision{path: path, deleted: modes[4] == "D"}), append(blobs, modes[2])
		}
	}
	if err := readBlobs(ctx, dir, blobs, found); err != nil {
		return nil, err
	}
	untracked, err := git(ctx, dir, nil, "ls-files", "-z", "--others", "--exclude-standard", "--", within)
	for _, name := range entries(untracked) {
		others = append(others, allNew(filepath.Join(dir, name))...)
	}
	return append(found, others...), err
}

// allNew lists the C++ at a new path, which may be a repository inside the project's.
func allNew(path string) (found []revision) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		if isCPP(path) {
			return []revision{{path: path}}
		}
		return nil
	}
	for _, f := range listFiles([]string{path}) {
		found = append(found, revision{path: f.Path})
	}
	return found
}

// readBlobs fills in the old text of each file.
func readBlobs(ctx context.Context, dir string, ids []string, files []revision) error {
	if len(ids) == 0 {
		return nil
	}
	out, err := git(ctx, dir, strings.NewReader(strings.Join(ids, "\n")+"\n"), "cat-file", "--batch=%(objectsize)")
	for i := 0; i < len(files) && err == nil; i++ {
		header, rest, _ := strings.Cut(out, "\n")
		size, notNumber := strconv.Atoi(header)
		if notNumber != nil || size >= len(rest) {
			return lang.Errorf("git has no earlier text of %s; fetch that commit whole", files[i].path)
		}
		files[i].old, out = []byte(rest[:size]), rest[size+1:]
	}
	return err
}
