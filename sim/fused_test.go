package sim_test

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// A fused multiply-add rounds once where other processors round twice, so one
// is enough to change a log. The cure is float64() around the product.
func TestNothingIsFusedOnArm64(t *testing.T) {
	if testing.Short() {
		t.Skip("cross-compiles")
	} else if _, err := exec.LookPath("go"); err != nil {
		t.Skip("go is not on the path")
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=tracecheck/sim/...=-S", "./...")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, assembly)
	}
	if !regexp.MustCompile(`\tFMULD\t`).Match(assembly) {
		t.Fatal("the compiler printed no arm64 assembly")
	}
	for _, match := range regexp.MustCompile(`\(([^()]+)\)\tFN?M(?:ADD|SUB)[DS]\t`).FindAllSubmatch(assembly, -1) {
		t.Errorf("%s: fused multiply-add", match[1])
	}
}
