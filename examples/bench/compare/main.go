// Command compare runs benchmarks in turn and prints their figures side by side, as a Markdown table.
//
//	compare TITLE NAME=COMMAND NAME=COMMAND...
//
// Each command prints a JSON object of figures in which less is better. The first is niso's, and
// is shown as a ratio to each of the others.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Contenders alternate, so that a change in the machine's speed touches them all.
const turns = 3

type contender struct {
	name, command string
	figures       map[string][]float64
}

// run adds one figure to each row, and returns the rows in the command's order.
func (c *contender) run() (rows []string, err error) {
	command := exec.Command("sh", "-c", c.command)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, err
	}
	var figures map[string]float64
	if err := json.Unmarshal(output, &figures); err != nil {
		return nil, err
	}
	for row, figure := range figures {
		rows, c.figures[row] = append(rows, row), append(c.figures[row], figure)
	}
	place := func(row string) int { return bytes.Index(output, []byte(`"`+row+`"`)) }
	slices.SortFunc(rows, func(a, b string) int { return place(a) - place(b) })
	return rows, nil
}

// best takes the lowest, since whatever else the machine does can only add to a figure.
func (c *contender) best(row string) float64 { return slices.Min(c.figures[row]) }

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: TITLE NAME=COMMAND NAME=COMMAND...")
	}
	var contenders []*contender
	for _, argument := range os.Args[2:] {
		name, command, _ := strings.Cut(argument, "=")
		contenders = append(contenders, &contender{name, command, map[string][]float64{}})
	}
	var rows []string
	for range turns {
		for _, c := range slices.Backward(contenders) {
			var err error
			if rows, err = c.run(); err != nil {
				log.Fatalf("%s: %v", c.command, err)
			}
		}
	}
	printTable(os.Args[1], rows, contenders[0], contenders[1:])
}

func printTable(title string, rows []string, niso *contender, peers []*contender) {
	fmt.Printf("\n| %s | %s |", title, niso.name)
	for _, peer := range peers {
		fmt.Printf(" %s | Ratio |", peer.name)
	}
	fmt.Printf("\n| --- |%s\n", strings.Repeat(" ---: |", 1+2*len(peers)))
	for _, row := range rows {
		fmt.Printf("| %s | %.0f |", row, niso.best(row))
		for _, peer := range peers {
			fmt.Printf(" %.0f | %.2f |", peer.best(row), niso.best(row)/peer.best(row))
		}
		fmt.Println()
	}
}
