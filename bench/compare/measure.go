package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	defaultTurns   = 3
	commandTimeout = time.Minute
)

// A series has the figures of one command's runs.
type series struct {
	workloads []string // in the command's order
	figures   map[string][]float64
}

func (g group) measure() (all []row, err error) {
	for _, t := range g.trials {
		results, err := t.alternate()
		if err != nil {
			return nil, err
		}
		rows, err := t.rows(g.name, results)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// alternate has the commands take turns, so that a change in the machine's speed touches them all.
func (t trial) alternate() (map[string]*series, error) {
	commands := []string{t.niso}
	for _, p := range t.peers {
		if p.command != "" {
			commands = append(commands, p.command)
		}
	}
	results := map[string]*series{}
	for range cmp.Or(t.turns, defaultTurns) {
		for _, command := range commands {
			results[command] = cmp.Or(results[command], &series{figures: map[string][]float64{}})
			output, err := execute(command, commandTimeout)
			if err == nil {
				err = results[command].add(output)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", command, err)
			}
		}
	}
	return results, nil
}

// execute gives the command a process group, so that its children end with it, on Ctrl-C too.
func execute(command string, timeout time.Duration) ([]byte, error) {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	limited, cancel := context.WithTimeout(interrupted, timeout)
	defer cancel()
	shell := exec.CommandContext(limited, "sh", "-c", command)
	shell.Stderr, shell.SysProcAttr, shell.WaitDelay = os.Stderr, &syscall.SysProcAttr{Setpgid: true}, time.Second
	kill := func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	shell.Cancel = kill
	output, err := shell.Output()
	switch {
	case interrupted.Err() != nil:
		os.Exit(130)
	case limited.Err() != nil:
		return nil, fmt.Errorf("it did not end in %v", timeout)
	case err != nil && shell.Process != nil:
		_ = kill() // it may have left no child
	}
	return output, err
}

func (s *series) add(output []byte) error {
	var figures map[string]float64
	if err := json.Unmarshal(output, &figures); err != nil {
		return err
	}
	for workload, figure := range figures {
		if s.figures[workload] == nil {
			s.workloads = append(s.workloads, workload)
		}
		s.figures[workload] = append(s.figures[workload], figure)
	}
	place := func(workload string) int { return bytes.Index(output, []byte(`"`+workload+`"`)) }
	slices.SortFunc(s.workloads, func(a, b string) int { return place(a) - place(b) })
	return nil
}

func median(figures []float64) float64 {
	sorted := slices.Sorted(slices.Values(figures))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func (t trial) rows(group string, results map[string]*series) (all []row, err error) {
	ours, peers := results[t.niso], t.peers
	if len(peers) == 0 {
		peers = []peer{{}}
	}
	for _, p := range peers {
		theirs, prefix := results[p.command], ""
		if p.command == "" {
			theirs, prefix = ours, p.name+": "
		}
		var rows []row
		for _, key := range ours.workloads {
			if key == t.without || prefix != "" && strings.HasPrefix(key, prefix) {
				continue
			}
			workload, unit, _ := strings.Cut(key, ", ")
			r := row{
				Group: group, Workload: workload, Unit: cmp.Or(unit, "ns"), Niso: median(ours.figures[key]),
				Peer: p.name, MaxRatio: t.ratios.of(key), Limit: t.limits.of(key),
			}
			if p.name != "" {
				figures := theirs.figures[prefix+key]
				if len(figures) == 0 || median(figures) <= 0 {
					return nil, fmt.Errorf("%s has no figure above 0 for %q", p.name, key)
				}
				r.Theirs = median(figures)
			}
			rows = append(rows, r)
		}
		if t.mean {
			rows = append(rows, meanOf(rows, t.ratios.of(geometricMean)))
		}
		all = append(all, rows...)
	}
	return all, nil
}

func (t targets) of(workload string) float64 { return cmp.Or(t[workload], t[everyOther]) }

// meanOf takes each side's geometric mean, whose ratio is the geometric mean of the ratios.
func meanOf(rows []row, maxRatio float64) row {
	mean := rows[0]
	mean.Workload, mean.Niso, mean.Theirs, mean.MaxRatio = geometricMean, 1, 1, maxRatio
	for _, r := range rows {
		mean.Niso *= math.Pow(r.Niso, 1/float64(len(rows)))
		mean.Theirs *= math.Pow(r.Theirs, 1/float64(len(rows)))
	}
	return mean
}
