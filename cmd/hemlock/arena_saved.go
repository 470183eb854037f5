package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/hemlock/hemlock/analysis/arena"
)

func resultFiles(cmd *cobra.Command, paths []string) []arena.File {
	files := make([]arena.File, len(paths))
	for i, path := range paths {
		files[i] = arena.File{Name: path, Open: func() (io.ReadCloser, error) { return openInput(cmd, path) }}
		if path == "-" {
			files[i].Name = "standard input"
		}
	}
	return files
}

func newArenaReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FILE...",
		Short: "Report on saved results, merging shards",
		Long: `Report on the results that --out saved. The shards of one run merge into exactly
its unsharded result; deals that are missing or repeated are named.`,
		Example: `  hemlock arena poison greedy random --seed 1 --shard 1/2 --out part1.jsonl
  hemlock arena poison greedy random --seed 1 --shard 2/2 --out part2.jsonl
  hemlock arena report part1.jsonl part2.jsonl --format markdown`,
		Args: argsBetween(1, -1),
	}
	chosen := addEveryFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := arena.Merge(cmd.Context(), resultFiles(cmd, args)...)
		if err != nil {
			return err
		}
		return writeArenaReport(cmd, *chosen, report)
	}
	return cmd
}

func newArenaCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Say whether one run's first bot beat another's, on the same deals",
		Long: `Pair two saved runs deal by deal, and give the first bot of NEW less the first
bot of OLD. Both runs need the same game, rules and seed.`,
		Example: `  hemlock arena pig hold:at=12 hold:at=20 --seed 1 --out old.jsonl
  hemlock arena pig hold:at=25 hold:at=20 --seed 1 --out new.jsonl
  hemlock arena compare old.jsonl new.jsonl`,
		Args: argsBetween(2, 2),
	}
	chosen := addEveryFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files := resultFiles(cmd, args)
		comparison, err := arena.Compare(cmd.Context(), files[0], files[1])
		if err != nil {
			return err
		}
		warnUnlessShown(cmd, *chosen, comparison.Warnings)
		return writeResult(cmd, *chosen, comparison, comparison)
	}
	return cmd
}
