package compare

import (
	"tfrun/internal/page"
	"tfrun/internal/report"
)

func accept(pg *page.Page) string { return report.Command("compare --update", pg.Path) }
