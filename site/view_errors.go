package site

import (
	"cmp"
	"slices"
	"strings"

	"tfrun/internal/survey"
)

var severityTitles = map[string]string{"error": "Errors", "warning": "Warnings", "tolerated": "Only logged, for SDKv2 providers"}

// errorsView indexes the diagnostics of all runs by their exact text.
func errorsView(v *viewContext) (fragment, error) {
	if err := v.refuse(true, true); err != nil {
		return fragment{}, err
	}
	s := v.sheet()
	symptoms := survey.Symptoms(v.allRuns())
	if len(symptoms) == 0 {
		s.paragraph(words("No run has an error or a warning."))
	}
	for i, symptom := range symptoms {
		if i == 0 || symptoms[i-1].Severity != symptom.Severity {
			s.heading(1, span{text: cmp.Or(severityTitles[symptom.Severity], symptom.Severity)})
		}
		anchor := s.heading(2, span{text: cmp.Or(symptom.Summary, "(no summary)"), literal: true})
		// Most details of one summary share paragraphs, which search needs once.
		paragraphs := []string{capitalize(symptom.Severity) + ": " + symptom.Summary}
		for _, c := range symptom.Cases {
			s.both(`<div class="view-case view-`+escape(symptom.Severity)+`">`, "")
			s.stepList(c.Runs)
			if c.Detail != "" {
				s.quotation(c.Detail)
			}
			s.both("</div>\n", "")
			for paragraph := range strings.SplitSeq(c.Detail, "\n\n") {
				if !slices.Contains(paragraphs, paragraph) {
					paragraphs = append(paragraphs, paragraph)
				}
			}
		}
		s.Search = append(s.Search, searchEntry{Anchor: anchor, Title: symptom.Summary, Text: strings.Join(paragraphs, " ")})
	}
	return s.done(), nil
}
