"%d lines": "%d line"
"%d sites are known from the baseline (%s)": "%d site is known from the baseline (%s)"
