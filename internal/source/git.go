package source

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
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

// revisions lists what differs under a root, which is a folder or a file. known is false if git ignores all that is there.
func revisions(ctx context.Context, root, ref string) (found []revision, known bool, err error) {
	dir, within := root, "."
	if isCPP(root) || isProjectsSubmodule(ctx, root) {
		dir, within = filepath.Dir(root), filepath.Base(root)
	}
	commit, err := git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if _, isSilent := errors.AsType[*exec.ExitError](err); isSilent {
		return nil, false, lang.Errorf("git knows no such commit in %s; name a branch, a tag or a hash, and fetch it if the clone is shallow", dir)
	} else if err != nil {
		return nil, false, err
	}
	return diff(ctx, dir, within, strings.TrimSpace(commit))
}

// isProjectsSubmodule reports whether a project's whole Source or Plugins is a submodule, in which the project's commits mean nothing.
func isProjectsSubmodule(ctx context.Context, root string) bool {
	if !exists(filepath.Join(root, ".git")) || !holds(filepath.Dir(root), ".uproject") {
		return false
	}
	outer, _ := git(ctx, root, nil, "rev-parse", "--show-superproject-working-tree") // the next call meets any error
	return outer != ""
}

// diff is `git diff` with the files that git does not track yet, and with what changed inside submodules. It compares
// the files' bytes itself, since git passes over one whose size and date are the same, or that it was told to assume unchanged.
func diff(ctx context.Context, dir, within, commit string) (found []revision, known bool, err error) {
	tree, err := git(ctx, dir, nil, "ls-tree", "-r", "-z", commit, "--", within)
	if err != nil {
		return nil, false, err
	}
	listed, err := git(ctx, dir, nil, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--", within)
	if err != nil {
		return nil, false, err
	}
	present := map[string]byte{} // by name: git's letter, which is S for a file that a sparse checkout leaves out
	for _, entry := range entries(listed) {
		present[entry[2:]] = entry[0]
	}
	var blobs []string
	var others []revision
	for _, entry := range entries(tree) {
		about, name, _ := strings.Cut(entry, "\t")
		path, id, isSparse := filepath.Join(dir, name), about[strings.LastIndexByte(about, ' ')+1:], present[name] == 'S'
		delete(present, name)
		if isSubmodule := strings.Contains(about, " commit "); isSubmodule && exists(filepath.Join(path, ".git")) {
			inside, _, err := diff(ctx, path, ".", id)
			if err != nil {
				return nil, false, lang.Errorf("%s: %w", path, err)
			}
			others = append(others, inside...)
		} else if !isSubmodule && isCPP(path) && !hasID(path, id) && (exists(path) || !isSparse) {
			found, blobs = append(found, revision{path: path, deleted: !exists(path)}), append(blobs, id)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(present)) {
		if path := filepath.Join(dir, name); exists(filepath.Join(path, ".git")) { // a new repository inside the project's
			for _, f := range listFiles([]string{path}) {
				others = append(others, revision{path: f.Path})
			}
		} else if isCPP(path) && exists(path) {
			others = append(others, revision{path: path})
		}
	}
	err = readBlobs(ctx, dir, blobs, found)
	return append(found, others...), tree+listed != "", err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// hasID reports whether a file is the one that git knows by an id, as it is or without its carriage returns.
func hasID(path, id string) bool {
	is := func(data []byte) bool {
		sum := sha1.New()
		if len(id) == 2*sha256.Size {
			sum = sha256.New()
		}
		_, _ = fmt.Fprintf(sum, "blob %d\x00%s", len(data), data) // a hash never fails
		return hex.EncodeToString(sum.Sum(nil)) == id
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && (is(data) || is(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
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
