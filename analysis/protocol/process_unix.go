//go:build unix

package protocol

import (
	"os/exec"
	"syscall"
)

func shell(command string) *exec.Cmd { return exec.Command("/bin/sh", "-c", command) }

// isNotRunnable reports whether the shell found no such command, or could not run it.
func isNotRunnable(exitCode int) bool { return exitCode == 126 || exitCode == 127 }

// startGroup starts cmd in a new process group, and returns what kills the group.
//
// The group's leader is a guard that waits on a pipe from this process and then
// kills the group, so that nothing is left even if this process is killed.
func startGroup(cmd *exec.Cmd) (killAll func(), err error) {
	guard := shell("trap '' HUP INT TERM; read _; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	killAll = func() {
		// Until the guard is waited for, no other group can have its number.
		_ = syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		_ = guard.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		killAll()
		return nil, err
	}
	return killAll, nil
}
