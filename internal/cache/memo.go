package cache

import "sync"

// Memo keeps values in memory from one round of work to the next, and forgets
// those that a round did not ask for. The nil Memo keeps nothing.
type Memo struct {
	mu          sync.Mutex
	now, before map[string]any
}

// Turn starts a round.
func (m *Memo) Turn() {
	if m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.now, m.before = map[string]any{}, m.now
	}
}

// Remember returns the value for a key that covers all inputs of compute. An
// error is not remembered. Callers share the value, and must not change it.
func Remember[T any](m *Memo, key string, compute func() (T, error)) (T, error) {
	if m == nil {
		return compute()
	}
	m.mu.Lock()
	value, ok := m.now[key].(T)
	if !ok {
		value, ok = m.before[key].(T)
	}
	m.mu.Unlock()
	if !ok {
		var err error
		if value, err = compute(); err != nil {
			return value, err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.now == nil {
		m.now = map[string]any{}
	}
	m.now[key] = value
	return value, nil
}
