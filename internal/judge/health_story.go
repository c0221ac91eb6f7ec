package judge

import (
	"context"
	"fmt"
	"slices"

	"tracecheck/rules"
)

// storySQL folds the repeated steps of the connection that holds a line. Of a long story
// it keeps the opening, and the steps nearest to that line.
const storySQL = `
SELECT what, n, first FROM (
	SELECT what, count(*) AS n, min(line) AS first, min(abs(line - %[3]d)) AS distance
	FROM story SEMI JOIN (FROM story WHERE log_id = %[1]d AND session = %[2]d AND line = %[3]d) USING (log_id, session, connection)
	GROUP BY what QUALIFY row_number() OVER (ORDER BY first) <= 3 OR row_number() OVER (ORDER BY distance, first) <= 6)
ORDER BY first`

// maxStories bounds the queries. Reports detail the latest failures.
const maxStories = 100

// addStories gives the net pack's failures the steps of their connection, which are in its table story.
func (r *Run) addStories(ctx context.Context) error {
	told := 0
	for i, result := range slices.Backward(r.Report.Results) {
		e := r.rules[result.Rule]
		if !e.Pack.Builtin || e.Pack.Name.Text != "net" || !result.Verdict.Broken() || told == maxStories {
			continue
		}
		told++
		var step rules.Group
		story := &r.Report.Results[i].Story
		err := e.schema.Each(ctx, fmt.Sprintf(storySQL, result.LogID, result.Session, result.Evidence[0].Line), func() error {
			*story = append(*story, step)
			return nil
		}, &step.Name, &step.Count, &step.FirstLine)
		if err != nil {
			return e.fault(err)
		}
	}
	return nil
}
