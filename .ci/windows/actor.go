// Actor plays a contest's generator, solver or tester.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// testerBonus tells the tester's score from the solver's own.
const testerBonus = 1000

func main() {
	switch role, args := os.Args[1], os.Args[2:]; role {
	case "generate":
		fmt.Println(args[0])
	case "solve":
		var seed int
		fmt.Scan(&seed)
		gain, _ := strconv.Atoi(args[0])
		fmt.Println(seed + gain)
		fmt.Fprintln(os.Stderr, "Score =", seed+gain)
	case "hang":
		time.Sleep(time.Hour)
	case "test":
		solver := exec.Command(args[0], args[1:]...)
		solver.Stdin, solver.Stderr = os.Stdin, os.Stderr
		output, _ := solver.Output()
		answer, err := strconv.Atoi(strings.TrimSpace(string(output)))
		if err != nil {
			log.Fatal("the answer is no number")
		}
		fmt.Fprintln(os.Stderr, "Score =", testerBonus+answer)
	}
}
