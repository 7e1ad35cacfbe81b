// Package analysis says what a pattern is and what becomes of it.
//
// [Identify] tells still lifes, oscillators, spaceships, guns and puffers, with their period,
// speed and other measures, and gives the lifespan of what settles. [Census] runs a pattern until it has
// settled, and counts the objects that are left, and engines too if asked. [Series]
// samples the population, and [Repetition] narrows down a repeat that the caller has seen.
// All work from the cells alone, also on bounded grids. Each says which rules it takes.
//
// Others say where things are. [Objects] takes any generation apart, [Find] and
// [Replace] look for one pattern in another, and [Collisions] lists the ways in which
// two objects can meet. [Rewind] runs objects backwards, and [RuleRange] gives the rules
// in which a pattern works.
//
// Identify and Census never guess. Populations and hashes suggest an answer, and
// a comparison of cells that covers all later generations must then confirm it.
// What is not confirmed within the limit is [Unknown] to Identify, and an
// [*UnsettledError] from Census. The definitions are in docs/analysis.md.
//
// # Cost
//
// Searching n generations takes about the square root of n calls of
// [hashlife.Pattern.Advance], so the cost is mostly that of running the pattern.
// Heat, growth and apgcodes then take a step for each generation of the period.
// Census works cell by cell, but only once for each distinct cluster. Its lists of
// cells count against the Universe's budget.
//
// # Concurrency and errors
//
// Every function is safe for concurrent use, though calls on one Universe take
// turns to advance. Each stops soon after its context ends, and returns the
// context's error. Errors of package hashlife are passed on as they are.
package analysis
