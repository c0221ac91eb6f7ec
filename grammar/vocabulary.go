package grammar

import "strings"

// The few words that the grammar knows.

// isAssetName recognises the prefixes that Unreal's naming convention gives assets, as in SM_Rock.
func isAssetName(word string) bool {
	prefix, rest, _ := strings.Cut(word, "_")
	switch prefix {
	case "BP", "ABP", "WBP", "SM", "SK", "SKM", "MI", "NS", "AM", "DA", "DT", "BT", "GA", "GE":
		return rest != ""
	}
	return strings.Contains(word, "_UAID_") || strings.Contains(word, "Actor_")
}

func isYesOrNo(word string) bool {
	switch word {
	case "예", "아니오", "아니요", "참", "거짓", "true", "false", "True", "False", "TRUE", "FALSE", "Yes", "YES", "NO":
		return true
	}
	return false
}

// isNothing recognises what a game prints for a missing object or name.
func isNothing(word string) bool {
	return word == "None" || word == "null" || word == "NULL" || word == "nullptr"
}

func isAxis(word string) bool {
	switch word {
	case "X", "Y", "Z", "W", "P", "R", "x", "y", "z", "Pitch", "Yaw", "Roll":
		return true
	}
	return false
}

// isParticle recognises the Korean particles that follow a number or a name without a space.
func isParticle(word string) bool {
	switch word {
	case "이", "가", "은", "는", "을", "를", "의", "에", "에게", "에게서", "로", "으로", "와", "과", "까지", "만큼":
		return true
	}
	return false
}

// isSmallWord recognises the words that join the parts of an English sentence, such as the from of "35 damage from Wolf".
func isSmallWord(word string) bool {
	switch word {
	case "a", "an", "and", "at", "by", "each", "for", "from", "in", "into", "left", "of", "on", "or", "per", "remaining", "the", "to", "with":
		return true
	}
	return false
}

// leadsToNumber reports whether the words before a number are a sentence's, as in
// "took 35 damage" or "플레이어가 35 피해", and so are not the number's label.
func leadsToNumber(words string) bool {
	last, _ := lastWords(words, 1)
	if isLetter(words[len(words)-1]) {
		switch last = strings.ToLower(last); last {
		case "got", "has", "had", "spent", "found", "sent", "for", "with", "by", "of":
			return true
		}
		return takesAmount(last) || strings.HasSuffix(last, "ed") && !strings.HasSuffix(last, "eed") ||
			strings.HasSuffix(last, "ing") && len(last) > len("ping")
	}
	return strings.HasSuffix(last, "에게") || strings.HasSuffix(last, "가") || len(last) > len("높이") && strings.HasSuffix(last, "이")
}

// takesAmount recognises the verbs whose number always counts the word after it.
func takesAmount(words string) bool {
	switch last, _ := lastWords(words, 1); strings.ToLower(last) {
	case "took", "take", "takes", "dealt", "deal", "deals", "lost":
		return true
	}
	return false
}

// sentenceLabel returns the label at the start of the words after a number: the
// damage of "35 damage from Wolf", or the 피해 of "35 피해를 입음".
func sentenceLabel(words string) string {
	end := 0
	for word := range strings.SplitSeq(words, " ") {
		if isSmallWord(word) {
			break
		} else if strings.HasSuffix(word, "를") || strings.HasSuffix(word, "을") {
			return strings.TrimSpace(words[:end+len(word)-len("를")])
		}
		end += len(word) + 1
	}
	return strings.TrimSpace(words[:min(end, len(words))])
}

// isCounter recognises the words whose number counts the steps of a game. In "Turn 12 | …" and "Wave 3: 12", it is their value.
func isCounter(words string) bool {
	switch last, _ := lastWords(words, 1); strings.ToLower(last) {
	case "frame", "tick", "turn", "wave", "round", "step", "phase", "stage", "level", "seq", "shot", "attempt", "time",
		"프레임", "틱", "턴", "웨이브", "라운드", "단계", "레벨", "시간":
		return true
	}
	return false
}

// isCommonLabel recognises the words that make "HP 90 |" a field, where "Sofa 2 |" is an actor's name.
func isCommonLabel(words string) bool {
	switch last, _ := lastWords(words, 1); strings.ToLower(last) {
	case "count", "index", "hit", "hp", "health", "ammo", "speed", "damage", "score", "client",
		"횟수", "체력", "탄약", "속도", "피해", "점수", "클라":
		return true
	}
	return isCounter(words)
}
