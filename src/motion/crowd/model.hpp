#pragma once

/// The one set of parameters of the walking model. docs/crowds.md gives the formulas, and
/// docs/validation/crowds.md the measurements that they were fitted to.
namespace boulevard::crowd {

inline constexpr float kMeanPaceMS = 1.45F;
inline constexpr float kPaceDeviationMS = 0.2F;
inline constexpr float kRelaxS = 0.5F;
inline constexpr float kMostAccelerationMS2 = 2.0F;
inline constexpr float kLeastTopSpeedMS = 1.0F;  ///< Even someone standing can be jostled this fast.
inline constexpr float kTopSpeedRatio = 1.3F;

// Following a way.
/// People start to turn this long before a bend, which is about how late their bodies follow.
inline constexpr float kTurnAheadS = 1.3F;
/// Where there is room, people keep this much between their shoulder and a wall.
inline constexpr float kShyOfWallM = 0.3F;
/// The cosine of a turn that is about a right angle lies within this of zero.
inline constexpr float kSquareTurn = 0.3F;
/// A walker who is this near the end of its next piece needs to see the one after it.
inline constexpr float kSeeBeyondM = 1.2F;
inline constexpr float kArrivalM = 0.4F;
/// Nobody heeds anyone farther away.
inline constexpr float kSightM = 3.0F;

// Repulsion between people.
inline constexpr float kRepulsionMS2 = 2.1F;     ///< At two radii.
inline constexpr float kPersonalSpaceM = 0.43F;  ///< The repulsion's range in an empty street.
inline constexpr float kSpaceShrinkM2 = 0.35F;   ///< The range is divided by 1 + this times the density.
inline constexpr float kDensityRadiusM = 1.2F;
inline constexpr float kRearWeight = 0.5F;  ///< Of someone straight behind.
inline constexpr float kCompanionWeight = 0.15F;
inline constexpr float kStandingWeight = 0.1F;  ///< People who stand put up with less room.

// Repulsion from walls.
inline constexpr float kWallRepulsionMS2 = 1.0F;
inline constexpr float kWallRangeM = 0.06F;
inline constexpr float kWallClosingM = 0.05F;  ///< On each beat, behind someone who is off their surface.

// Headway: the speed is the gap ahead, less a stand-off, over a time.
inline constexpr float kHeadwayS = 0.7F;
inline constexpr float kStandOffM = 0.2F;
inline constexpr float kQueueStandOffM = 0.75F;  ///< At a kerb, where pressing on gains nothing.
inline constexpr float kAsideWeight = 0.8F;      ///< What a metre of sideways offset adds to the gap.
inline constexpr float kOncomingGapM = 0.75F;    ///< Someone oncoming will step aside, so counts as farther.

// Dense crowds. Repulsion alone stalls one above 3.5 per m² and then drives it backwards, so it may not hold
// anyone below a shuffle. That fades as the crowd packs, and nobody walks into the back of another, so no
// pressure builds up however long a queue is.
inline constexpr float kShuffleMS = 0.25F;
inline constexpr float kShuffleS = 1.0F;
inline constexpr float kShuffleGapM =
    0.42F;                                ///< People stop this far from the centre of whoever bars their way,
inline constexpr float kBrakeS = 0.15F;   ///< and take at least this long to close the rest.
inline constexpr float kPackedM = 0.46F;  ///< The spacing at which the shuffle ends: 5.5 per m².
inline constexpr float kNoSwayM = 0.37F;  ///< The spacing at which repulsion no longer moves anyone sideways.
inline constexpr float kSwayFromM = 0.24F;  ///< Nobody steps aside with another nearer than this.

// Whatever presses them together, people with less than this spacing, 6 per m², spread out.
inline constexpr float kTightM = 0.44F;
inline constexpr float kPressM =
    0.8F;  ///< Someone with more spacing than this has no such person beside them.
inline constexpr float kElbowM = 0.6F;        ///< They make room for those within this,
inline constexpr float kSpreadPerMS = 40.0F;  ///< at this many m/s for the spacing lacked times the nearness.
inline constexpr float kTightSlackM = 0.04F;  ///< Nobody walks up to someone who lacks this much.
inline constexpr float kTradeMS = 0.5F;       ///< At which two step round each other to trade places.

// How far another's wish is from one's own, from 0 for the same to 1 for the opposite.
inline constexpr float kCrossWay = 0.25F;  ///< 60 degrees.

// Stepping aside.
inline constexpr float kDodgeMS = 0.75F;
inline constexpr float kOvertakeMS = 0.5F;
inline constexpr float kOvertakeBelowM2 = 1.6F;
inline constexpr float kKeepSideMS = 0.3F;  ///< When slowed by oncoming people.
inline constexpr float kKeepSideBiasM = 0.25F;
inline constexpr float kDodgeWidthM = 0.75F;
inline constexpr float kDodgeRangeM = 3.0F;
inline constexpr float kMostSidestepMS = 0.6F;

// Bodies.
inline constexpr float kTouchM = 0.38F;
inline constexpr float kSqueezedTouchM = 0.29F;  ///< Turned sideways.

}  // namespace boulevard::crowd
