//! Clips that are matched by their names.

use surefoot_adapter::Matched;

/// `wanted` is every slot that should be filled, as `slot=clip`.
fn assert_matches(names: &str, wanted: &str) {
    let matched = Matched::by_name(names.split(", "));
    let mut wanted: Vec<_> = wanted.split(", ").map(|pair| pair.split_once('=').unwrap()).collect();
    wanted.sort_unstable();
    assert_eq!(matched.slots().collect::<Vec<_>>(), wanted);
    assert_eq!(Matched::by_name(names.rsplit(", ")), matched);
}

#[test]
fn names_with_variants_and_weapons() {
    assert_matches(
        "2H_Melee_Idle, Idle, Unarmed_Idle, Sit_Chair_Idle, Lie_Idle, Walking_B, Walking_A, Walking_Backwards, Running_A, \
         Running_B, Running_Strafe_Left, Jump_Start, Jump_Idle, Jump_Land, Dodge_Left, Dodge_Forward, Hit_A, Death_A, \
         Block_Hit, 1H_Melee_Attack_Chop, 1H_Melee_Attack_Stab, 1H_Ranged_Shoot, T-Pose",
        "idle=Idle, walk=Walking_A, walk_back=Walking_Backwards, run=Running_A, run_left=Running_Strafe_Left, \
         take_off=Jump_Start, fall=Jump_Idle, land=Jump_Land, dash=Dodge_Forward, stunned=Hit_A, \
         attack=1H_Melee_Attack_Chop, attack_2=1H_Melee_Attack_Stab",
    );
}

#[test]
fn names_in_plain_words() {
    assert_matches(
        "Breathing Idle, Falling Idle, Falling To Landing, Hard Landing, Jumping Up, Left Strafe Walking, Running, \
         Running Slide, Crouched Walking, Crouching Idle, Treading Water, Swimming, Hanging Idle, Climbing Ladder",
        "idle=Breathing Idle, fall=Falling Idle, land=Hard Landing, jump=Jumping Up, walk_left=Left Strafe Walking, \
         run=Running, slide=Running Slide, crouch_walk=Crouched Walking, crouch=Crouching Idle, tread=Treading Water, \
         swim=Swimming, hang=Hanging Idle, climb=Climbing Ladder",
    );
}

#[test]
fn names_with_a_prefix_and_twins_with_root_motion() {
    assert_matches(
        "Rig|IdleLoop, Rig|JogFwd, Rig|JumpLoop, Rig|SwordAttack, Rig|SwordAttack_RM, Rig|SwordIdle",
        "idle=Rig|IdleLoop, run=Rig|JogFwd, fall=Rig|JumpLoop, attack=Rig|SwordAttack_RM",
    );
}

#[test]
fn a_match_can_be_overridden_and_says_what_it_lacks() {
    let mut matched = Matched::by_name(["Idle", "Run", "Survey"]);
    matched.set("idle", "Survey");
    matched.set("run", "");
    assert!(matched.to_string().starts_with("matched idle = `Survey`; lacking walk, run, fall"));
}
