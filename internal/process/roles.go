package process

import "os"

// A program that imports this package plays a role in place of its own work, if its first argument names one.
const supervisorRole, puppetRole, reaperRole = "--supervise", "--puppet", "--reap"

func init() {
	const wordsBeforeMore = 3
	if len(os.Args) < wordsBeforeMore {
		return
	}
	switch role, argument := os.Args[1], os.Args[2]; role {
	case supervisorRole:
		os.Exit(supervise(argument, os.Args[wordsBeforeMore:]))
	case puppetRole:
		os.Exit(recite(argument))
	case reaperRole:
		os.Exit(reap(argument))
	}
}
