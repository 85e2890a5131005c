package mlirtool

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/target/llvmir"
	"github.com/gomlir/gomlir/verify"
)

// An Option changes the code that [Tools.LLVMIR] and [Tools.Object] give.
type Option func(*machine)

// A machine is what code is made for, and how well.
type machine struct {
	target, cpu string
	level       int
}

// Optimize sets the level of LLVM's optimisation, from 0 to 3.
func Optimize(level int) Option { return func(m *machine) { m.level = level } }

// CPU names the processor whose instructions may be used, such as "znver4", or "native" for that
// of this machine. By default it is the target's oldest.
func CPU(name string) Option { return func(m *machine) { m.cpu = name } }

func (m machine) with(options []Option) machine {
	for _, option := range options {
		option(&m)
	}
	return m
}

// flags returns those that opt and llc both take.
func (m machine) flags(more ...string) []string {
	return append(more, "-O"+strconv.Itoa(m.level), "--mtriple="+m.target, "--mcpu="+m.cpu)
}

// Lower returns a copy of module that [lower.ToLLVM] has taken to the llvm dialect, as
// [Tools.LLVMIR], [Tools.Object] and [Tools.Run] first do. It starts no tool.
func (t Tools) Lower(ctx context.Context, module *ir.Operation, options ...lower.Option) (*ir.Operation, error) {
	if err := verify.Op(module); err != nil {
		return nil, err
	}
	lowered := module.Clone(nil)
	if err := lower.ToLLVM(ctx, lowered, options...); err != nil {
		return nil, err
	}
	return lowered, nil
}

// LLVMIR returns module as the text of LLVM IR. With no options that is not optimised, and needs
// no tool. With any, it is for this machine's target.
func (t Tools) LLVMIR(ctx context.Context, module *ir.Operation, options ...Option) (string, error) {
	if len(options) == 0 {
		return t.translate(ctx, module)
	}
	return t.optimized(ctx, module, machine{}.with(options))
}

func (t Tools) translate(ctx context.Context, module *ir.Operation, options ...lower.Option) (string, error) {
	lowered, err := t.Lower(ctx, module, options...)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = llvmir.Write(&text, lowered)
	return text.String(), err
}

// optimized returns module as LLVM IR for m.
func (t Tools) optimized(ctx context.Context, module *ir.Operation, m machine) (string, error) {
	if m.level < 0 || m.level > 3 {
		return "", fmt.Errorf("expected a level of optimisation from 0 to 3, found %d", m.level)
	}
	var bits int
	var err error
	if m.target, bits, err = t.describe(ctx, module, m); err != nil {
		return "", err
	}
	text, err := t.translate(ctx, module, lower.IndexBits(bits))
	if err != nil {
		return "", err
	}
	return t.output(ctx, call{"opt", m.flags("-S"), text, module})
}

// Object returns module as an object file of position-independent code, by default optimised at
// level 2. The target is a triple such as "aarch64-linux-gnu", or "" for this machine.
// An index is as wide as the target's pointers.
func (t Tools) Object(ctx context.Context, module *ir.Operation, target string, options ...Option) ([]byte, error) {
	m := machine{target: target, level: 2}.with(options)
	text, err := t.optimized(ctx, module, m)
	if err != nil {
		return nil, err
	}
	object, err := t.output(ctx, call{"llc", m.flags("--filetype=obj", "--relocation-model=pic"), text, module})
	return []byte(object), err
}

// describe returns the triple of m and the width of its pointers, which llc gives an empty module.
func (t Tools) describe(ctx context.Context, module *ir.Operation, m machine) (triple string, bits int, _ error) {
	path, err := t.find(ctx, "llc")
	if err != nil {
		return "", 0, err
	}
	var text, said strings.Builder
	err = execute(ctx, path, call{"llc", m.flags("--stop-after=pre-isel-intrinsic-lowering"), "", module}, &text, &said)
	if err != nil {
		return "", 0, fmt.Errorf("%w%s", err, opening(said.String()))
	} else if strings.Contains(said.String(), "not a recognized processor") { // after which llc carries on
		return "", 0, fmt.Errorf("the target has no CPU %q", m.cpu)
	}
	if found := regexp.MustCompile(`target triple = "(.*)"`).FindStringSubmatch(text.String()); found != nil {
		triple = found[1]
	}
	bits = 64
	if found := regexp.MustCompile(`target datalayout = "(?:.*-)?p0?:(\d+)`).FindStringSubmatch(text.String()); found != nil {
		bits, err = strconv.Atoi(found[1])
	}
	return triple, bits, err
}
