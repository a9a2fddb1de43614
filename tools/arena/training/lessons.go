package training

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/trace"
)

// The learner remembers so many lessons, and studies so many for each new one. Older ones hold it back, as a weaker network valued them.
const rememberedLessons, studiesPerLesson = 1 << 15, 2

// lesson is a position with its worth for the player to move, from -1 to 1.
type lesson struct {
	features []uint16
	worth    float32
}

// memory holds the latest lessons.
type memory struct {
	lessons []lesson
	// total counts all that have been added. inputs is the largest of their features, plus one.
	total, inputs int
}

// add reads a file of lessons, as trace.LessonsRequest describes it.
func (m *memory) add(file []byte) error {
	const wordBytes, headWords = 2, 2
	words := make([]uint16, len(file)/wordBytes)
	_, _ = binary.Decode(file, binary.LittleEndian, words) // the file is long enough
	for len(words) > 0 {
		if len(words) < headWords || len(words) < headWords+int(words[1]) {
			return errors.New("a file of lessons is cut short")
		}
		l := lesson{worth: float32(int16(words[0])) / trace.WholeWorth, features: words[headWords:][:words[1]]}
		words = words[headWords+len(l.features):]
		for _, feature := range l.features {
			m.inputs = max(m.inputs, int(feature)+1)
		}
		if len(m.lessons) < rememberedLessons {
			m.lessons = append(m.lessons, l)
		} else {
			m.lessons[m.total%len(m.lessons)] = l
		}
		m.total++
	}
	return nil
}

// teach has a model study random lessons, and returns the root of their mean squared error.
func (m *memory) teach(pupil *model, studies int, rate float64, r *solver.Rand) float64 {
	pupil.widen(m.inputs, r)
	hidden, squares := make([]float32, pupil.Hidden), 0.0
	for range studies {
		miss := pupil.study(m.lessons[r.Intn(len(m.lessons))], float32(rate), hidden)
		squares += float64(miss * miss)
	}
	return math.Sqrt(squares / float64(max(studies, 1)))
}
