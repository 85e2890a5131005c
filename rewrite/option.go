package rewrite

// An Option changes how [Apply] works.
type Option func(*driver)

// MaxRewrites sets how many times patterns may apply before [Apply] gives up. The
// default is 10,000, and 100 more for each op that the IR has at first.
func MaxRewrites(n int) Option { return func(d *driver) { d.limit = n } }

// MaxRounds makes [Apply] stop after n rounds, whether or not more could be done.
func MaxRounds(n int) Option { return func(d *driver) { d.maxRounds = n } }

// RewritesPerRound ends each round of [Apply] once patterns have applied n times in it.
func RewritesPerRound(n int) Option { return func(d *driver) { d.perRound = n } }

// MustSettle makes [Apply] fail if the last round that [MaxRounds] allows changes the IR.
func MustSettle() Option { return func(d *driver) { d.mustSettle = true } }

// BottomUp makes [Apply] go through the ops from the last to the first.
func BottomUp() Option { return func(d *driver) { d.bottomUp = true } }

// KeepBlocks makes [Apply] leave unreachable blocks and dead block arguments.
func KeepBlocks() Option { return func(d *driver) { d.keepBlocks = true } }

// MergeBlocks makes [Apply] also merge blocks that do the same. Where they differ
// only in values from outside, those become arguments.
func MergeBlocks() Option { return func(d *driver) { d.mergeBlocks = true } }
