package arena

import (
	"testing"

	"github.com/yaki/yaki/internal/testbuild"
)

func TestMain(m *testing.M) {
	testbuild.SetFlags()
	m.Run()
}
