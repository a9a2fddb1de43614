package solver

// MaxBatch is the most iterations that a Meter grants at once.
const MaxBatch = 2048

// Meter hands out a run's budget in batches, so that a loop reads the clock
// rarely:
//
//	meter := run.Meter()
//	for n := meter.Next(); n > 0; n = meter.Next() {
//		// make n iterations
//	}
type Meter struct {
	// Progress is the share of the budget that was spent at the last Next.
	Progress float64

	run         *Run
	batch, last int64
}

// Meter returns a meter for the run.
func (r *Run) Meter() Meter { return Meter{run: r} }

// Next returns how many iterations to make now, and counts them as made. Zero
// means stop. A batch takes about 1/256 of the budget, and at most 0.1 ms or
// one iteration.
func (m *Meter) Next() int {
	before, hasBatch := m.last, m.batch > 0
	n := m.NextUpTo(MaxBatch)
	if hasBatch && m.run.Timed() {
		m.run.tally.noteBatch(m.last - before)
	}
	return n
}

// NextUpTo is Next for a loop that wants no more than a number of iterations.
func (m *Meter) NextUpTo(most int) int {
	r := m.run
	now := r.now()
	took := now - m.last
	m.last = now
	m.Progress = r.progressAt(now)
	if m.Progress >= 1 {
		return 0
	}
	left, span := r.endAt(now)-now, (r.end-r.begin)/256+1
	span = min(span, left)
	batch := span
	if r.config.Iters <= 0 {
		span = min(span, 100_000)
		// Growth is gradual, as a few quick iterations say little about the next.
		batch = 2*m.batch + 1
		if m.batch > 0 && took > 0 {
			if took/m.batch > left {
				return 0
			}
			batch = min(batch, span*m.batch/took+1)
		}
	}
	batch = min(batch, MaxBatch)
	batch = min(batch, int64(most))
	m.batch = batch
	r.tally.iters += batch
	return int(batch)
}
