package mask

import (
	"math"
	"net/url"
	"regexp"
	"strings"
)

var (
	secretName = regexp.MustCompile(`(?i)token|secret|passw|passphrase|credential|apikey|private|(^|_)(key|keys|pass|pwd?|pat|pin|auth|authorization|cookie|signature|sas|dsn|webhook|connection_?string)($|_)`)
	// placeName marks a variable that says where a secret is, or whether to use it.
	placeName  = regexp.MustCompile(`(?i)^(old)?pwd$|_(file|path|dir|sock|url|uri|endpoint|host|name|type|method|mode)$`)
	randomText = regexp.MustCompile(`^[A-Za-z0-9+=_.~-][A-Za-z0-9+/=_.~-]{19,}$`)
)

// envSecrets returns the parts of an environment variable that a careful user
// would call secret: all of it where its name says so or it looks random, and
// the password or token in a URL.
func envSecrets(name, value string) []string {
	var found []string
	place := placeName.MatchString(name) && !strings.Contains(strings.ToLower(name), "webhook")
	if !place && (secretName.MatchString(name) || looksRandom(value)) {
		found = append(found, value)
	}
	if u, err := url.Parse(value); err == nil && u.Host != "" {
		if password, ok := u.User.Password(); ok {
			found = append(found, password)
		} else if looksRandom(u.User.Username()) {
			found = append(found, u.User.Username())
		}
		for key, values := range u.Query() {
			if key == "sig" || secretName.MatchString(key) {
				found = append(found, values...)
			}
		}
	}
	return found
}

// looksRandom tells a key from a name or a path: letters and digits alternate
// in it, and few of them repeat.
func looksRandom(text string) bool {
	if !randomText.MatchString(text) {
		return false
	}
	isDigit := func(c byte) bool { return c >= '0' && c <= '9' }
	isLetter := func(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
	changes, counts := 0, map[byte]float64{}
	for i := range len(text) {
		counts[text[i]]++
		if i > 0 && (isDigit(text[i]) && isLetter(text[i-1]) || isLetter(text[i]) && isDigit(text[i-1])) {
			changes++
		}
	}
	entropy := 0.0
	for _, n := range counts {
		entropy -= n / float64(len(text)) * math.Log2(n/float64(len(text)))
	}
	return changes >= 4 && entropy >= 3
}
