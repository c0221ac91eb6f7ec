"no line of %s with %s was judged; `tracecheck scan` shows the labels, and text goes in 'single quotes'": "%s에서 %s이(가) 있는 줄을 판정하지 못했습니다. 라벨은 `tracecheck scan`으로 확인하고, 문자열은 '작은따옴표'로 감싸세요"
