//! The clips that show a mode or an event, and what stands in for one that is missing.

use core::fmt;

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident = $name:literal, $loops:literal, [$($stand_in:ident),*];)*) => {
        /// What a clip shows. Such a clip changes only what is drawn: it moves nothing, and its markers do not fire.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[doc(alias("AnimationState", "Slot"))]
        pub enum ClipRole {
            $($(#[$doc])* $role,)*
        }

        impl ClipRole {
            /// Every role. Snapshots store places in this list.
            pub const ALL: &[Self] = &[$(Self::$role),*];

            /// Its name, such as `wall_run_left`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$role => $name),* }
            }

            pub(crate) const fn loops(self) -> bool {
                match self { $(Self::$role => $loops),* }
            }

            /// What is shown in its place, best first. After those come the gaits.
            pub(super) const fn stand_ins(self) -> &'static [Self] {
                match self { $(Self::$role => &[$(Self::$stand_in),*]),* }
            }
        }
    };
}

roles! {
    /// Leaving the ground. It plays once, until the apex at the latest.
    TakeOff = "take_off", false, [];
    /// Rising from a jump. It plays once and holds.
    Jump = "jump", false, [Fall];
    /// In the air otherwise.
    Fall = "fall", true, [Jump];
    /// Coming down hard. It plays once, and gives way as soon as the body moves off.
    Land = "land", false, [];
    /// Crouched and still. With no clip for a crouch, the pose is bent to fit.
    Crouch = "crouch", true, [CrouchWalk];
    /// Crouched and moving, at the rate that keeps its feet still.
    CrouchWalk = "crouch_walk", true, [Crouch];
    /// Sliding. It plays once and holds.
    Slide = "slide", false, [Crouch, CrouchWalk];
    /// Dashing, sped up to fit.
    Dash = "dash", false, [];
    /// Running along a wall that is on the left. Either side's clip is mirrored for the other.
    WallRunLeft = "wall_run_left", true, [WallRunRight];
    /// The same with the wall on the right.
    WallRunRight = "wall_run_right", true, [WallRunLeft];
    /// Sliding down a wall.
    WallSlide = "wall_slide", true, [Hang, Fall, Jump];
    /// Slipping down steep ground.
    Slip = "slip", true, [Slide, Crouch, Fall, Jump];
    /// Vaulting, sped up to fit.
    Vault = "vault", false, [Jump, Fall];
    /// Hanging from a ledge.
    Hang = "hang", true, [Climb, Fall, Jump];
    /// Pulling up, in `ledge.mantle_time`.
    Mantle = "mantle", false, [Vault, Climb, Crouch, Jump, Fall];
    /// Climbing, at the body's pace, and backward on the way down.
    Climb = "climb", true, [Hang, Fall, Jump];
    /// Swimming along. It is raised or lowered until its head is at the surface.
    Swim = "swim", true, [Tread, Fall, Jump];
    /// Treading water, with its head at the surface too.
    Tread = "tread", true, [Swim, Fall, Jump];
    /// Reeling from a blow. It plays once and holds.
    Stunned = "stunned", false, [];
    /// Thrown by a blow.
    Launched = "launched", true, [Fall, Jump, Stunned];
}

impl ClipRole {
    /// The role with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| role.name() == name)
    }

    /// Whether the move itself gives the body all of its rise, so that the clip must add none.
    pub(crate) const fn is_carried_up(self) -> bool {
        matches!(self, Self::TakeOff | Self::Jump | Self::Vault | Self::Mantle | Self::Climb | Self::Launched)
    }
}

impl fmt::Display for ClipRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
