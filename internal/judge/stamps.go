package judge

import (
	"cmp"
	"maps"
	"slices"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
	"tracecheck/internal/play"
)

// EveryPack is the key of Settings.Stamps for the packs that have none of their own.
const EveryPack = "*"

// checkStamps refuses a misspelt pack, which would otherwise count on another pack's stamp.
// Any other unknown name is no mistake, since one tracecheck.yaml may serve gates with different packs.
func (p *Plan) checkStamps() error {
	known := p.PackNames()
	unstamped := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return p.Settings.Stamps[name] != "" })
	for _, name := range slices.Sorted(maps.Keys(p.Settings.Stamps)) {
		if meant, ok := lang.Closest(name, unstamped); ok && name != EveryPack && !slices.Contains(known, name) {
			return lang.Errorf("stamp: no pack is called %q; did you mean %q?", name, meant)
		}
	}
	return nil
}

// isCurrent reports whether a log is a play of a pack's sources as they are now. A pack with no sources takes any pack's.
func (r *Run) isCurrent(file *play.File, p *pack.Pack) bool {
	wanted := r.plan.Settings.Stamps
	if own := cmp.Or(wanted[p.Name.Text], wanted[EveryPack]); own != "" {
		return file.Trim.HasStamp(own)
	}
	return r.hasAnyStamp(file)
}

func (r *Run) hasAnyStamp(file *play.File) bool {
	wanted := slices.Collect(maps.Values(r.plan.Settings.Stamps))
	return wanted == nil || slices.ContainsFunc(wanted, file.Trim.HasStamp)
}

// isStale reports whether a log counts for no pack.
func (r *Run) isStale(file *play.File) bool {
	if len(r.Packs) == 0 {
		return !r.hasAnyStamp(file)
	}
	return !slices.ContainsFunc(r.Packs, func(p *pack.Pack) bool { return r.isCurrent(file, p) })
}

func (r *Run) whyStale(file *play.File) string {
	switch l := r.lang; {
	case file.Trim.Copies > 1:
		return l.Sprintf("it joins several trimmed logs; upload them as separate files")
	case file.Trim.Stamps == nil:
		return l.Sprintf("it has no stamp; upload a copy made with `tracecheck trim --stamp`, or judge the editor's own log with --no-stamp")
	default:
		return l.Sprintf("its stamp is of other sources; play this code, then `tracecheck trim --stamp` the same paths")
	}
}
