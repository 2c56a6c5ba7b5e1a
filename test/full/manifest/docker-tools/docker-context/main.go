// Prints, as JSON, the files of each folder that Docker's own matcher leaves in the build context.
package main

import (
	"encoding/json"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"
)

// A file is kept when either of the matcher's two methods keeps it: the classic builder and BuildKit differ.
func list(root string) ([]string, error) {
	file, err := os.Open(filepath.Join(root, ".dockerignore"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	patterns, err := ignorefile.ReadAll(file)
	if err != nil {
		return nil, err
	}
	matcher, err := patternmatcher.New(patterns)
	if err != nil {
		return nil, err
	}
	kept := []string{}
	parents := map[string]patternmatcher.MatchInfo{}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		stepwise, info, err := matcher.MatchesUsingParentResults(path, parents[filepath.Dir(path)])
		if err != nil {
			return err
		}
		parents[path] = info
		atOnce, err := matcher.MatchesOrParentMatches(path)
		if !entry.IsDir() && !(stepwise && atOnce) {
			kept = append(kept, path)
		}
		return err
	})
	return kept, err
}

func main() {
	lists := [][]string{}
	for _, root := range os.Args[1:] {
		kept, err := list(root)
		if err != nil {
			log.Fatalf("%s: %v", root, err)
		}
		lists = append(lists, kept)
	}
	if err := json.NewEncoder(os.Stdout).Encode(lists); err != nil {
		log.Fatal(err)
	}
}
