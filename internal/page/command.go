package page

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tfrun/internal/yamldoc"
)

// command is what a step may pass to one of Terraform's commands. Flags are
// listed rather than passed on, since an unknown one could name a path or
// change the output that tfrun reads.
type command struct {
	flags string
	// least and most bound the arguments that are not flags; usage shows them.
	least, most int
	usage       string
}

const (
	lockFlags = " -lock -lock-timeout"
	varFlags  = " -var -var-file"
	runFlags  = lockFlags + varFlags + " -target -exclude"
)

var commands = map[string]command{
	"validate": {flags: varFlags + " -no-tests -query"},
	"plan":     {flags: runFlags + " -destroy -refresh -refresh-only -replace -invoke -out -generate-config-out"},
	"apply":    {flags: runFlags + " -destroy -refresh -refresh-only -replace -invoke -backup", most: 1, usage: " [PLAN]"},
	"destroy":  {flags: runFlags + " -refresh -backup"},
	"refresh":  {flags: runFlags + " -backup"},
	"import":   {flags: lockFlags + varFlags + " -backup", least: 2, most: 2, usage: " ADDRESS ID"},
	"taint":    {flags: lockFlags + " -allow-missing -backup", least: 1, most: 1, usage: " ADDRESS"},
	"state rm": {flags: lockFlags + " -dry-run -backup", least: 1, most: 1000, usage: " ADDRESS..."},
	"state mv": {flags: lockFlags + " -dry-run -backup", least: 2, most: 2, usage: " SOURCE DESTINATION"},
	"query":    {flags: varFlags + " -generate-config-out"},
	"api":      {},
}

var (
	valueFlags = strings.Fields("-var -var-file -target -exclude -replace -invoke -out -generate-config-out -backup -lock-timeout -parallelism")
	pathFlags  = strings.Fields("-var-file -out -generate-config-out -backup")
	// implied are the flags that ask for what tfrun does anyway.
	implied = strings.Fields("-auto-approve -auto-approve=true -no-color -input=false -parallelism=1")
)

const (
	readsOutput = "tfrun reads and shows Terraform's ordinary output"
	ownsState   = "a scenario keeps its state in its own directory, where tfrun reads it"
	ownsDir     = "a step runs in its scenario's directory"
)

// refused gives the reason for the flags that people are likely to try.
var refused = map[string]string{
	"-json":              readsOutput,
	"-json-into":         readsOutput,
	"-compact-warnings":  readsOutput,
	"-concise":           readsOutput,
	"-state":             ownsState,
	"-state-out":         ownsState,
	"-backup-out":        ownsState,
	"-chdir":             ownsDir,
	"-config":            ownsDir,
	"-parallelism":       "tfrun runs with -parallelism=1, to tie each call to its resource",
	"-detailed-exitcode": "a plan with changes would count as a failure; use expect.actions",
	"-show-sensitive":    "use the reveal option",
	"-input":             "a step cannot answer a prompt",
	"-auto-approve":      "a step cannot answer a prompt",
}

// parseCommand reads the words after tf-run. In args the flags come first, each
// as one word with one dash: -out=tfplan.
func parseCommand(words []string) (name string, args []string, err error) {
	if len(words) > 0 && (words[0] == "terraform" || words[0] == "tofu") {
		words = words[1:]
	}
	switch {
	case len(words) == 0 || strings.HasPrefix(words[0], "-"):
		name = "apply"
	case words[0] == "state" && len(words) > 1:
		name, words = "state "+words[1], words[2:]
	default:
		name, words = words[0], words[1:]
	}
	cmd, ok := commands[name]
	switch {
	case name == "init" || name == "get":
		return "", nil, fmt.Errorf("a page needs no %s step: tfrun prepares providers and modules itself", name)
	case !ok:
		return "", nil, fmt.Errorf("unknown command %q%s", name, yamldoc.Choices(name, slices.Sorted(maps.Keys(commands))))
	case name == "api" && len(words) > 0:
		return "", nil, errors.New("api takes no arguments; put each request on a line of the block")
	}
	args, err = cmd.parseArgs(name, words)
	return name, args, err
}

func (cmd command) parseArgs(name string, words []string) ([]string, error) {
	var flags, operands []string
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case slices.Contains([]string{"&&", "||", "|", ";", ">", ">>", "<", "2>&1", "&"}, word):
			return nil, fmt.Errorf("a step is one command and no shell runs it, so it cannot have %q", word)
		case strings.HasPrefix(word, "–") || strings.HasPrefix(word, "—"):
			return nil, fmt.Errorf("%q starts with a typographic dash; did you mean %q?", word, "-"+strings.TrimLeft(word, "–—"))
		case !strings.HasPrefix(word, "-"):
			operands = append(operands, word)
			continue
		}
		word = "-" + strings.TrimLeft(word, "-")
		if slices.Contains(valueFlags, word) && i+1 < len(words) {
			i++
			word += "=" + words[i]
		}
		if slices.Contains(implied, word) {
			continue
		}
		if err := cmd.checkFlag(name, word); err != nil {
			return nil, err
		}
		flags = append(flags, word)
	}
	if len(operands) < cmd.least || len(operands) > cmd.most {
		return nil, fmt.Errorf("wrong arguments %q; the form is: %s [FLAGS]%s", operands, name, cmd.usage)
	}
	if name == "apply" && len(operands) == 1 {
		if _, err := localPath(operands[0]); err != nil {
			return nil, fmt.Errorf("apply: %w", err)
		}
	}
	return append(flags, operands...), nil
}

func (cmd command) checkFlag(name, word string) error {
	flag, value, _ := strings.Cut(word, "=")
	allowed := strings.Fields(cmd.flags)
	switch {
	case refused[flag] != "":
		return fmt.Errorf("a step cannot use %s: %s", word, refused[flag])
	case !slices.Contains(allowed, flag):
		return fmt.Errorf("%s has no flag %q%s", name, flag, yamldoc.Choices(flag, allowed))
	case value == "" && slices.Contains(valueFlags, flag):
		return fmt.Errorf("%s needs a value", flag)
	case slices.Contains(pathFlags, flag):
		if _, err := localPath(value); err != nil {
			return fmt.Errorf("%s: %w", flag, err)
		}
	}
	return nil
}
