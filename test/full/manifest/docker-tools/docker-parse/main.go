// Reads a JSON list of Dockerfiles, and prints how BuildKit splits each. One that it refuses is null.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/moby/buildkit/frontend/dockerfile/parser"
)

type instruction struct {
	Line     int      `json:"line"`
	Heredocs int      `json:"heredocs"`
	Copies   []string `json:"copies"`
}

func split(text string) []instruction {
	result, err := parser.Parse(strings.NewReader(text))
	if err != nil {
		return nil
	}
	var instructions []instruction
	for _, node := range result.AST.Children {
		found := instruction{Line: node.StartLine, Heredocs: len(node.Heredocs)}
		for word := node.Next; word != nil && strings.EqualFold(node.Value, "copy"); word = word.Next {
			found.Copies = append(found.Copies, word.Value)
		}
		instructions = append(instructions, found)
	}
	return instructions
}

func main() {
	var texts []string
	if err := json.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		log.Fatal(err)
	}
	parsed := make([][]instruction, len(texts))
	for i, text := range texts {
		parsed[i] = split(text)
	}
	if err := json.NewEncoder(os.Stdout).Encode(parsed); err != nil {
		log.Fatal(err)
	}
}
