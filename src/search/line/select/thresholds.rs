//! Every number that decides which engine runs, and how much is invested first. None affects a proof.

/// Most small searches end within this, and pay for nothing else.
pub const QUICK_STEPS: u64 = 25_000;
/// Where no preparation could bring a better ruler or another engine, the first try may as well be longer.
pub const PATIENT_STEPS: u64 = 8 * QUICK_STEPS;
/// Enough for the capacity of four or five marks, before the first try.
pub const FIRST_CAPACITY_STEPS: u64 = 600;
/// A search for fewer marks is over before even those steps have paid.
pub const FIRST_CAPACITY_MARKS: usize = 7;
/// Beyond this, one node takes too long for the search to stop promptly, and no proof is in reach.
pub const MAX_MARKS: usize = 2_000;

/// Needed pairs for each position. Below this density, a pass over all positions costs more than a slice.
pub const SPARSE: f64 = 0.001;
/// From this density on, branching on lengths tends to beat growth.
pub const DENSE: f64 = 0.5;
/// From this density on, between fixed ends, growth is far slower, yet probes can miss that.
pub const PACKED: f64 = 0.75;

/// Random lengths have about n³/4L triangles, where L is the longest of n. Above this n³/L, growth has enough
/// to go by and ears too many to try. Below the second, ears are so far ahead that they get the first try.
pub const EARS_CROWDING: f64 = 16.0;
pub const EARS_FIRST_CROWDING: f64 = 4.0;
/// A triangle that was counted stands for half the n³/L that it would on average, since the count scatters.
pub const CROWDING_PER_TRIANGLE: f64 = 2.0;
/// A list of all cycles beats tables of sums while the longest length is this many times their number. With
/// more cycles, ears are short enough for the tables, and sifting the list takes longer than looking them up.
pub const LONGEST_PER_CYCLE: f64 = 40.0;

/// With more entries than this for each unit of the longest length, a bucket takes longer to read than a smaller
/// table takes to ask several times.
pub const ENTRIES_PER_POSITION: u64 = 64;

/// From this many lengths on, a list with few coincidences is beyond proof, and a part of it gives the better bound.
pub const MIN_PARTED_LENGTHS: usize = 37;
/// The bound from a part grows with the size of the lengths, and growth's bound on the whole with their number. In
/// runs of some seconds on random lists, the two met at about so many lengths for each bit of the longest.
pub const PARTED_LENGTHS_PER_BIT: f64 = 4.5;
/// With more, growth soon passes the 30 marks that the ear search takes.
pub const MAX_PARTED_LENGTHS: usize = 150;
pub const PART_LENGTHS: usize = 44;
/// With more lengths, the bound will not get near the optimum of a part, so no heuristics look for that.
pub const MAX_SOLVED_PART_LENGTHS: usize = 30;
/// While a looser problem is prepared, a ruler for the real one gets so many times the investment.
pub const RULER_INVESTMENTS: u64 = 3;
/// A known ruler within so many marks of the bound puts a proof for the whole list in reach.
pub const MARKS_IN_REACH: usize = 2;

/// The most that goes into bounds, and into a better ruler, before the search proper.
pub const MAX_INVESTMENT: u64 = 60_000_000;
/// Each of those gets about this fraction of the estimated search.
pub const INVESTED_SHARE: f64 = 1.0 / 16.0;
/// Ears refute quickly but find slowly, and each mark more costs them fifty times as much. So where they
/// lead, the search for a ruler that would spare the stage gets a larger share, and some ten seconds.
pub const EARS_INVESTED_SHARE: f64 = 1.0 / 12.0;
pub const MAX_EARS_INVESTMENT: u64 = 1_500_000_000;
/// The few probes of the first rounds can miss nearly all of an ear search, which would then start with tiny tables.
/// So it skips the rounds that earlier stages have paid for, up to this investment.
pub const MAX_FIRST_EARS_INVESTMENT: u64 = 16 * QUICK_STEPS;
/// A piece of preparation is short enough for a prompt stop.
pub const PIECE_STEPS: u64 = 1_000_000;
/// Each engine's probes get this fraction of the investment, so that all together cost about as much.
pub const PROBED_SHARE: f64 = 0.25;
/// Cycles are listed once that costs less than this many investments, which is about what a round costs.
pub const LISTING_INVESTMENTS: u64 = 4;
/// The degeneracy engine bids from this investment on. It seldom wins a shorter search, and fewer probes
/// would miss most of its tree.
pub const DEGENERACY_INVESTMENT: u64 = 1_000_000;
/// An engine stays in the running within this factor of the best estimate; probes err by less.
pub const CLOSE_BID: f64 = 30.0;
/// Better bounds or larger tables may yet bring growth or ears from ten times as far behind.
pub const CLOSE_IMPROVING_BID: f64 = 300.0;
/// Probes cannot rank engines within this factor, so each of them gets a real slice.
pub const TIED_BID: f64 = 4.0;
