package site

import (
	"cmp"
	"slices"
	"strings"

	"tfrun/internal/survey"
)

func symptomGroup(s *survey.Symptom) string {
	switch {
	case s.Severity == "tolerated":
		return "Only logged, for SDKv2 providers"
	case s.Origin == "provider":
		return capitalize(s.Severity) + "s from a provider or its SDK"
	}
	return capitalize(s.Severity) + "s from Terraform"
}

// errorsView indexes the diagnostics of all runs by their exact text.
func errorsView(v *viewContext) (fragment, error) {
	if err := v.refuse(true, true); err != nil {
		return fragment{}, err
	}
	s := v.sheet()
	symptoms := survey.Symptoms(v.allRuns())
	if len(symptoms) == 0 {
		s.paragraph(textSpan("No run has an error or a warning."))
	}
	for i, symptom := range symptoms {
		if group := symptomGroup(symptom); i == 0 || symptomGroup(symptoms[i-1]) != group {
			s.heading(1, span{text: group})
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
