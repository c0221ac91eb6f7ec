package screen

import "strings"

// The keys of the standard two-set layout, in Unicode's order of each kind of letter.
var (
	initials = strings.Fields("r R s e E f a q Q t T d w W c z x v g")
	vowels   = strings.Fields("k o i O j p u P h hk ho hl y n nj np nl b m ml l")
	finals   = append([]string{""}, strings.Fields("r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g")...)
	alone    = strings.Fields("r R rt s sw sg e E f fr fa fq ft fx fv fg a q Q qt t T d w W c z x v g")
)

// latinKeys returns the keys that typed a letter or a syllable: "q" for ㅂ, "gj" for 허. It is "" for any other rune.
func latinKeys(r rune) string {
	switch {
	case r >= 'ㄱ' && r <= 'ㅎ':
		return alone[r-'ㄱ']
	case r >= 'ㅏ' && r <= 'ㅣ':
		return vowels[r-'ㅏ']
	case r >= '가' && r <= '힣':
		n := int(r - '가')
		return initials[n/len(finals)/len(vowels)] + vowels[n/len(finals)%len(vowels)] + finals[n%len(finals)]
	}
	return ""
}
