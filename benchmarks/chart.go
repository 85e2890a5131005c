package main

import (
	"fmt"
	"html"
	"strings"
)

// chart returns an SVG picture with a bar for the speed of each row.
func chart(rows []row) string {
	const left, top, rowHeight, barWidth = 110, 34, 22, 440
	most := 2.0
	for _, r := range rows {
		most = max(most, r.speed())
	}
	bottom, unit := top+rowHeight*len(rows), barWidth/most
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
<rect width="100%%" height="100%%" fill="white"/>
<text x="%d" y="20">Speed, as a multiple of C++ MLIR's</text>
`, left+barWidth+50, bottom+24, left)
	fmt.Fprintf(&b, `<path d="M%.1f %d V%d" stroke="#888"/><text x="%[1]f" y="%[4]d" text-anchor="middle">C++</text>`+"\n", left+unit, top-4, bottom, bottom+16)
	for i, r := range rows {
		y, width := top+rowHeight*i, r.speed()*unit
		fmt.Fprintf(&b, `<text x="%d" y="%d" text-anchor="end">%s</text>`, left-8, y+13, html.EscapeString(r.name))
		fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%.1f" height="16" fill="#007d9c"/>`, left, y, width)
		fmt.Fprintf(&b, `<text x="%.1f" y="%d">%.1f</text>`+"\n", left+max(width, unit)+6, y+13, r.speed())
	}
	return b.String() + "</svg>\n"
}
