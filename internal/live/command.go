package live

import (
	"slices"
	"strings"

	"tfrun/internal/problem"
)

// Command is what a user typed after terraform.
type Command struct {
	// Chdir is the value of -chdir, if there was one.
	Chdir string
	Name  string
	// Args has each flag as one word, and no -parallelism.
	Args []string
}

var (
	commands = []string{"plan", "apply", "destroy", "refresh", "import"}
	// takesValue lists the flags whose value may be the next word.
	takesValue = []string{
		"-var", "-var-file", "-out", "-target", "-exclude", "-replace", "-state", "-state-out", "-backup",
		"-parallelism", "-lock-timeout", "-generate-config-out", "-config", "-invoke",
	}
)

// ParseCommand reads the words after "tfrun trace --".
func ParseCommand(words []string) (Command, error) {
	var c Command
	if len(words) > 0 && (words[0] == "terraform" || words[0] == "tofu") {
		words = words[1:]
	}
	if len(words) > 0 && strings.HasPrefix(words[0], "-chdir=") {
		c.Chdir, words = strings.TrimPrefix(words[0], "-chdir="), words[1:]
	}
	list := strings.Join(commands, ", ")
	if len(words) == 0 {
		return c, problem.Usage("name the command to trace, as in: tfrun trace -- plan\nIt can be one of %s", list)
	}
	if c.Name = words[0]; !slices.Contains(commands, c.Name) {
		return c, problem.Usage("cannot trace %q, only %s%s", c.Name, list, problem.Suggest(c.Name, commands))
	}
	for i := 1; i < len(words); i++ {
		word := words[i]
		if strings.HasPrefix(word, "--") && len(word) > 2 {
			word = word[1:]
		}
		if word == "-help" || word == "-h" {
			return c, problem.Usage("there is nothing to trace in %s %s; ask Terraform itself", c.Name, word)
		}
		if slices.Contains(takesValue, word) && i+1 < len(words) {
			i++
			word += "=" + words[i]
		}
		if !strings.HasPrefix(word, "-parallelism=") {
			c.Args = append(c.Args, word)
		}
	}
	return c, nil
}

// values returns the values of the given flags, flag by flag.
func (c Command) values(flags ...string) []string {
	var values []string
	for _, flag := range flags {
		for _, arg := range c.Args {
			if value, ok := strings.CutPrefix(arg, flag+"="); ok {
				values = append(values, value)
			}
		}
	}
	return values
}
