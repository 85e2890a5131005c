package opt

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

// A spool gathers the output in a temporary file beside the target. On commit that
// becomes the target or, if there is one already, is copied into it: a new file in its
// place would have another owner, and lack its other names and its access lists.
type spool struct {
	target      string
	old         *os.File // nil if there is no target yet
	ownsSignals bool     // the process is the tool's own

	mu        sync.Mutex // held while the files change, so that a signal waits
	temporary *os.File   // made at the first write
}

// followLinks is filepath.EvalSymlinks for a file that may be yet to be made. The
// links do not loop, or opening path would have said so.
func followLinks(path string) string {
	for {
		link, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link // not filepath.Join, which takes ".." to undo a link
		}
		path = link
	}
}

func (s *spool) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.create(); err != nil {
		return 0, s.explain(err)
	}
	n, err := s.temporary.Write(p)
	return n, s.explain(err)
}

func (s *spool) create() (err error) {
	if s.temporary != nil {
		return nil
	}
	if s.ownsSignals {
		s.removeOnSignal()
	}
	mode := fs.FileMode(0o666)
	if s.old != nil {
		mode = 0o600
	}
	dir, _ := filepath.Split(s.target)
	s.temporary, err = os.OpenFile(dir+".gomlir-"+rand.Text(), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	return err
}

// removeOnSignal makes a signal that would end the process first remove the temporary file.
func (s *spool) removeOnSignal() {
	const hangUp = syscall.Signal(1) // which not every system names
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(sig) {
			signal.Notify(signals, sig)
		}
	}
	go func() {
		sig := <-signals
		s.mu.Lock()     // for good
		_ = s.release() // there is nobody to tell
		signal.Stop(signals)
		// A shell ends its script only if the signal itself ends the process.
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(sig) == nil {
			time.Sleep(time.Second)
		}
		os.Exit(1)
	}()
}

func (s *spool) commit() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.create()
	switch {
	case err != nil:
	case s.old != nil:
		err = s.copyIn()
	default:
		if err = s.temporary.Close(); err == nil {
			err = os.Rename(s.temporary.Name(), s.target)
		}
		if err == nil {
			s.temporary = nil
		}
	}
	return errors.Join(s.explain(err), s.release())
}

// copyIn first writes what goes past the target's end, so that a disk which is full
// leaves the target as it was. If the rest fails, the temporary file is kept.
func (s *spool) copyIn() error {
	end, err := s.old.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	size, err := s.temporary.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if err := s.copyPart(end, size); err != nil {
		_ = s.old.Truncate(end) // the first error is the one to report
		return err
	}
	if err := errors.Join(s.copyPart(0, min(end, size)), s.old.Truncate(size), s.old.Close()); err != nil {
		kept := s.temporary
		s.temporary = nil
		return errors.Join(err, fmt.Errorf("the whole output is in %s", kept.Name()), kept.Close())
	}
	return nil
}

func (s *spool) copyPart(from, to int64) error {
	for _, file := range []*os.File{s.temporary, s.old} {
		if _, err := file.Seek(from, io.SeekStart); err != nil {
			return err
		}
	}
	_, err := io.CopyN(s.old, s.temporary, max(to-from, 0))
	return err
}

func (s *spool) abandon() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.release()
}

// release closes the files, which may be closed already, and removes the temporary one.
func (s *spool) release() error {
	if s.old != nil {
		_ = s.old.Close()
	}
	temporary := s.temporary
	if temporary == nil {
		return nil
	}
	s.temporary = nil
	_ = temporary.Close()
	return os.Remove(temporary.Name())
}

// explain makes an error of package os name the target, not the temporary file.
func (s *spool) explain(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return fmt.Errorf("write %s: %w", s.target, cause)
	}
	return err
}
