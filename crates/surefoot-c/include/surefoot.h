/* Surefoot's C interface. docs/c.md explains it. `cargo xtask c --header` writes this file from the Rust source. */

#ifndef SUREFOOT_H
#define SUREFOOT_H

#include <stddef.h>
#include <stdint.h>

// Gives any struct of this interface its size, and zeros for the rest: `SfIntent intent = SF_INIT(SfIntent);`.
#ifdef __cplusplus
#define SF_INIT(type) ([] { type value{}; value.size = sizeof(type); return value; }())
#else
#define SF_INIT(type) ((type){.size = sizeof(type)})
#endif

// A surface's tags are any of these together. Bits 16 to 31 are the game's own.
#define SF_TAG_WALL_RUN 1

#define SF_TAG_CLIMB 2

#define SF_TAG_LEDGE 4

#define SF_TAG_ONE_WAY 8

#define SF_TAG_WATER 16

#define SF_TAG_NO_COLLISION 32

#define SF_TAG_CAMERA_IGNORE 64

// What every function that can fail returns. Unless it is `SF_STATUS_OK`, the state that it was to change is as it was.
typedef enum SfStatus {
  SF_STATUS_OK = 0,
  // A pointer is null or misaligned.
  SF_STATUS_BAD_POINTER = 1,
  // A struct's `size` is wrong, or it has not been initialised as what is asked for.
  SF_STATUS_BAD_STRUCT = 2,
  // A buffer is too short.
  SF_STATUS_NEEDS_ROOM = 3,
  // A name is unknown, or a number is out of range.
  SF_STATUS_BAD_VALUE = 4,
  // Stored or received bytes are damaged, or are something else.
  SF_STATUS_BAD_BYTES = 5,
  // It needs `sf_set_allocator` first.
  SF_STATUS_NO_ALLOCATOR = 6,
} SfStatus;

typedef enum SfButton {
  SF_BUTTON_JUMP = 0,
  SF_BUTTON_SPRINT = 1,
  SF_BUTTON_CROUCH = 2,
  SF_BUTTON_DASH = 3,
  SF_BUTTON_ATTACK = 4,
  SF_BUTTON_FAST_FALL = 5,
  SF_BUTTON_DROP = 6,
  SF_BUTTON_HEAVY_ATTACK = 7,
  SF_BUTTON_SPARE1 = 8,
  SF_BUTTON_SPARE2 = 9,
  SF_BUTTON_SPARE3 = 10,
  SF_BUTTON_SPARE4 = 11,
} SfButton;

// What an intent's `motion` is.
typedef enum SfDrive {
  // A world direction whose length, up to 1, is the stick's tilt.
  SF_DRIVE_STICK = 0,
  // A velocity, which is taken at once.
  SF_DRIVE_VELOCITY = 1,
  // Metres to move in this tick, from root motion. Gravity still acts.
  SF_DRIVE_DISPLACEMENT = 2,
  // The same in any direction, with no gravity.
  SF_DRIVE_FREE = 3,
} SfDrive;

// Whose settings a tuning holds.
typedef enum SfTuningKind {
  SF_TUNING_KIND_CHARACTER = 0,
  SF_TUNING_KIND_AGENT = 1,
  SF_TUNING_KIND_CAMERA = 2,
} SfTuningKind;

// What a driver's agent is to do.
typedef enum SfErrand {
  // It has no agent, and its intent steers it.
  SF_ERRAND_NONE = 0,
  SF_ERRAND_REST = 1,
  // Go to `goal`.
  SF_ERRAND_GO = 2,
  // Keep up with `goal`, which moves, and go as near as the navmesh allows.
  SF_ERRAND_CHASE = 3,
  // Visit `points`, round and round.
  SF_ERRAND_PATROL = 4,
} SfErrand;

// What a clip is for. docs/animation.md explains each.
typedef enum SfClipKind {
  // A loop of one stride of walking or running.
  SF_CLIP_KIND_GAIT = 0,
  // It takes over when `sf_driver_perform` asks for its name. One called "attack" plays in an attack.
  SF_CLIP_KIND_ACTION = 1,
  // It shows the mode or the event that its name says, such as "jump" or "land".
  SF_CLIP_KIND_ROLE = 2,
  SF_CLIP_KIND_START = 3,
  SF_CLIP_KIND_STOP = 4,
  SF_CLIP_KIND_TURN = 5,
} SfClipKind;

// What can be done to a character from outside, each with a vector.
typedef enum SfChange {
  // Puts the feet there, at rest.
  SF_CHANGE_TELEPORT = 0,
  // Faces that way.
  SF_CHANGE_FACING = 1,
  // Makes that way up.
  SF_CHANGE_UP = 2,
  // Gives it that velocity.
  SF_CHANGE_VELOCITY = 3,
  // Adds that to its velocity in the next step, as a spring does.
  SF_CHANGE_IMPULSE = 4,
  // Adds that acceleration in the next step, as a wind does.
  SF_CHANGE_ACCELERATION = 5,
  // Keeps it to the plane with that normal, as in a side-scroller. Zero frees it.
  SF_CHANGE_PLANE = 6,
  // Follows a world that has been moved by that much.
  SF_CHANGE_ORIGIN = 7,
} SfChange;

// What a character is doing. A later release may add more.
typedef enum SfMode {
  SF_MODE_IDLE = 0,
  SF_MODE_RUN = 1,
  SF_MODE_SPRINT = 2,
  SF_MODE_JUMP = 3,
  SF_MODE_FALL = 4,
  SF_MODE_CROUCH = 5,
  SF_MODE_SLIDE = 6,
  SF_MODE_DASH = 7,
  SF_MODE_WALL_RUN = 8,
  SF_MODE_HANG = 9,
  SF_MODE_MANTLE = 10,
  SF_MODE_CLIMB = 11,
  SF_MODE_SWIM = 12,
  SF_MODE_ATTACK = 13,
  SF_MODE_STUNNED = 14,
  SF_MODE_LAUNCHED = 15,
  SF_MODE_CUSTOM = 16,
  SF_MODE_VAULT = 17,
  SF_MODE_WALL_SLIDE = 18,
  SF_MODE_SLIP = 19,
} SfMode;

// The kinds of event. Pass over any that a later release adds.
typedef enum SfEventKind {
  // `from_mode` is what it jumped from.
  SF_EVENT_KIND_JUMPED = 0,
  // `value` is the metres fallen, and `speed` that of the impact.
  SF_EVENT_KIND_LANDED = 1,
  // `value` is the step's height, which is negative going down.
  SF_EVENT_KIND_STEPPED = 2,
  // It went from `from_mode` to `to_mode`.
  SF_EVENT_KIND_MODE_CHANGED = 3,
  // `button` asked for it, toward `vector`, and `value` attacks came straight before.
  SF_EVENT_KIND_ATTACKED = 4,
  // `vector` is the blow's velocity.
  SF_EVENT_KIND_STRUCK = 5,
  // `collider` has left it no room.
  SF_EVENT_KIND_CRUSHED = 6,
  // It met `collider` at `point` at `speed`, and `vector` is the normal.
  SF_EVENT_KIND_TOUCHED = 7,
  SF_EVENT_KIND_OTHER = 8,
} SfEventKind;

// What an agent is doing. docs/agents.md explains each.
typedef enum SfAgentStatus {
  SF_AGENT_STATUS_IDLE = 0,
  SF_AGENT_STATUS_PENDING = 1,
  SF_AGENT_STATUS_MOVING = 2,
  SF_AGENT_STATUS_SUSPENDED = 3,
  SF_AGENT_STATUS_ARRIVED = 4,
  SF_AGENT_STATUS_UNREACHABLE = 5,
  SF_AGENT_STATUS_STUCK = 6,
  SF_AGENT_STATUS_BLOCKED = 7,
} SfAgentStatus;

// Its functions may be called from any thread that calls Surefoot. If `allocate` gives null, the program is aborted.
typedef struct SfAllocator {
  uint32_t size;
  void *context;
  void *(*allocate)(void *context, size_t bytes, size_t alignment);
  void (*release)(void *context, void *memory, size_t bytes, size_t alignment);
} SfAllocator;

// Where a function says what went wrong. Each takes one as its last argument, which may be null.
typedef struct SfError {
  uint32_t size;
  // UTF-8, ending with a zero. It is left alone by a call that succeeds.
  char message[252];
} SfError;

// A camera that follows a character. It needs no allocator, and can be copied.
typedef struct SfCamera {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[255];
} SfCamera;

// The settings of a character, an agent or a camera. Any number can share one, and it can be copied.
typedef struct SfTuning {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[255];
} SfTuning;

// Room for what one step did. A step fills it, and `sf_report_read`, `sf_report_event` and the camera read it.
typedef struct SfReport {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[255];
} SfReport;

// Metres, or metres a second. The axes are right-handed.
typedef struct SfVec3 {
  float x;
  float y;
  float z;
} SfVec3;

// What a camera is told of one drawn frame.
typedef struct SfFrame {
  uint32_t size;
  float seconds;
  // How far the frame is behind the end of the last tick, from 0 to 1 of a tick.
  float lag;
  // The radians by which the player turns the view.
  float look_right;
  float look_up;
  // Whether a camera with `lock.enabled` is to keep the feet at `target` in view.
  uint32_t has_target;
  struct SfVec3 target;
} SfFrame;

// A baked level, and the movers in it.
typedef struct SfLevel {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[63];
} SfLevel;

// A question to the host's world, about every point within `radius` of the segment from `bottom` to `top`. For water, the
// point is `bottom` and `direction` is up. For movers, the two are the corners of a box, and `distance` is the seconds to
// look back.
typedef struct SfQuery {
  uint32_t size;
  struct SfVec3 bottom;
  struct SfVec3 top;
  float radius;
  // A sweep's unit direction.
  struct SfVec3 direction;
  // A sweep's length, or the gap under which contacts are wanted.
  float distance;
  // Only for `sf_query_accepts`.
  const void *filter;
} SfQuery;

// Where a sweep stopped, or the closest approach of a capsule to one surface.
typedef struct SfHit {
  uint32_t size;
  uint32_t tags;
  // The host's name for what was touched. It must stay the same from tick to tick, and on every peer.
  uint64_t collider;
  // The metres that a sweep went, or a contact's gap, which is negative in an overlap.
  float distance;
  // On the surface.
  struct SfVec3 point;
  // The unit direction from there toward the capsule's segment.
  struct SfVec3 normal;
  // Of the face, if a sweep has met an edge or a corner. Otherwise it may be left zero.
  struct SfVec3 face_normal;
} SfHit;

// A quaternion. All zeros is no rotation.
typedef struct SfQuat {
  float x;
  float y;
  float z;
  float w;
} SfQuat;

// Where a collider is at the end of a tick, and how it has moved in it.
typedef struct SfMovement {
  struct SfVec3 position;
  struct SfQuat rotation;
  struct SfVec3 velocity;
  // The axis, scaled by radians a second.
  struct SfVec3 spin;
} SfMovement;

// How a surface feels. All zeros is plain ground.
typedef struct SfMaterial {
  // Scales acceleration and deceleration, unless it is zero. Ice is about 0.1.
  float grip;
  // Scales the speed, unless it is zero. Mud is about 0.5.
  float speed_scale;
  // Of a conveyor or a current.
  struct SfVec3 velocity;
  // The game's own number.
  uint32_t id;
} SfMaterial;

// Give either a `level`, or `sweep` and `contacts` with whichever other callbacks apply. A callback must not throw or
// jump out, and may call no function of Surefoot's but `sf_query_accepts`. docs/embedding.md says what answers must hold.
typedef struct SfWorld {
  uint32_t size;
  // The tags that never occur, so that moves can skip their probes for them.
  uint32_t absent_tags;
  const struct SfLevel *level;
  void *context;
  // Fills in the first surface that the moving capsule meets, and returns 1, or else returns 0. One that it overlaps from
  // the start is hit at distance zero if the motion goes deeper, and is passed over if not. A ray has a radius of zero.
  uint32_t (*sweep)(void *context, const struct SfQuery *query, struct SfHit *hit);
  // Calls `found` with `sink` for each surface within the query's distance.
  void (*contacts)(void *context,
                   const struct SfQuery *query,
                   void (*found)(void *sink, const struct SfHit *contact),
                   void *sink);
  // Fills in how a collider moves and returns 1, or returns 0 if it never does.
  uint32_t (*movement)(void *context, uint64_t collider, struct SfMovement *movement);
  // Calls `found` with `sink` for each moving collider that may have touched the query's box in the tick. `found` asks
  // further queries before it returns.
  void (*movers)(void *context, const struct SfQuery *query, void (*found)(void *sink, uint64_t collider), void *sink);
  // Fills in how a collider feels at a point.
  void (*material)(void *context, uint64_t collider, struct SfVec3 point, struct SfMaterial *material);
  // The metres of water over the query's point, or a negative number if it is dry.
  float (*water_depth)(void *context, const struct SfQuery *query);
} SfWorld;

// What to draw. It looks along its own -Z.
typedef struct SfShot {
  uint32_t size;
  struct SfVec3 position;
  struct SfQuat rotation;
  struct SfVec3 forward;
  // The vertical field of view, in radians.
  float fov;
  float near_plane;
} SfShot;

// What an intent asks for in one tick. Keep one for as long as the player plays, since its buttons count presses.
typedef struct SfIntent {
  uint32_t size;
  // An `SfDrive`.
  uint32_t drive;
  struct SfVec3 motion;
  // A direction to face at once. With zero, it turns toward its motion.
  struct SfVec3 facing;
  // Where the player looks, or zero.
  struct SfVec3 aim;
  // If this is not zero, a blow of that velocity lands in this tick. Clear it afterward.
  struct SfVec3 blow;
  // The blow's seconds without control. With zero it is the tuning's, and with less the blow only shoves.
  float stun;
  // Bits from an animation: 1 at the end of an attack's clip, and 2 at the moment for a crouch to resize.
  uint32_t cues;
  // Only for `sf_intent_set_button`.
  uint8_t buttons[12];
} SfIntent;

// All that a character remembers. A copy is a snapshot for a rollback. To store or send one, use `sf_character_save`.
typedef struct SfCharacter {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[127];
} SfCharacter;

// A character as it is now.
typedef struct SfBody {
  uint32_t size;
  // An `SfMode`.
  uint32_t mode;
  // Of the whole state, and the same on every platform.
  uint64_t hash;
  // Its feet.
  struct SfVec3 position;
  struct SfVec3 velocity;
  // A level unit vector.
  struct SfVec3 facing;
  struct SfVec3 up;
  // The ground's unit normal, or zero in the air.
  struct SfVec3 ground_normal;
  float height;
  uint32_t is_grounded;
  // The `id` of the ground's material.
  uint32_t material;
  // As traces spell it, such as "wall_run".
  char mode_name[16];
} SfBody;

// The clips that move and show one kind of character. It owns memory, so do not copy it, and end with `sf_clips_free`.
typedef struct SfClips {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[63];
} SfClips;

// The root at one time, with +Z ahead of the character and +Y up.
typedef struct SfKey {
  float time;
  struct SfVec3 position;
  // Radians to the left, which go on past a whole turn.
  float turn;
} SfKey;

// A moment of a clip that the game is told of.
typedef struct SfMarker {
  float time;
  const char *name;
} SfMarker;

// One clip. All of it is copied.
typedef struct SfClip {
  uint32_t size;
  // An `SfClipKind`.
  uint32_t kind;
  // The game's own number for it, which layers give back. Zero is idle's.
  uint32_t id;
  // Above zero, the m/s at which a gait travels whatever its root does, as for one that plays in place.
  float speed;
  const char *name;
  const struct SfKey *keys;
  size_t key_count;
  const struct SfMarker *markers;
  size_t marker_count;
} SfClip;

// The storage in which drivers are stepped together. It owns memory, so do not copy it, and end with `sf_crowd_free`.
typedef struct SfCrowd {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[3];
} SfCrowd;

// It owns memory, so copy it only by `sf_driver_copy`, and end with `sf_driver_free`.
typedef struct SfDriver {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[3];
} SfDriver;

// A baked navmesh.
typedef struct SfNavmesh {
  uint32_t size;
  uint32_t stamp;
  uint64_t room[31];
} SfNavmesh;

// What one driver is told in one tick. The first two pointers are always needed.
typedef struct SfOrder {
  uint32_t size;
  // An `SfErrand`.
  uint32_t errand;
  struct SfDriver *driver;
  // A character's.
  const struct SfTuning *tuning;
  // An agent's, which any errand needs. With no errand, giving one lets the gaits' root motion move the body.
  const struct SfTuning *agent_tuning;
  const struct SfClips *clips;
  // Without one, an agent goes straight.
  const struct SfNavmesh *navmesh;
  // A player's stick and buttons, or a blow for anyone.
  const struct SfIntent *intent;
  // Filled with what the step did.
  struct SfReport *report;
  const struct SfVec3 *points;
  size_t point_count;
  struct SfVec3 goal;
  // Whether it keeps facing the point `face`, whichever way it goes.
  uint32_t has_face;
  struct SfVec3 face;
} SfOrder;

// What a driver has beyond its body.
typedef struct SfAgent {
  uint32_t size;
  // An `SfAgentStatus`.
  uint32_t status;
  // Whether an action has taken over, or is about to.
  uint32_t is_acting;
  // How many markers its clips passed in the last tick.
  uint32_t marker_count;
  // The name of a mistake in its set-up, such as "off_mesh", or an empty text. docs/troubleshooting.md has the cures.
  char mistake[32];
} SfAgent;

// One clip for the game's animator to show.
typedef struct SfLayer {
  uint32_t size;
  // The clip's `id`, or zero for idle, whose time goes on without end.
  uint32_t id;
  float time;
  // Its share of the pose.
  float weight;
  // The radians to the left and the metres upward that the character has made already, and that the root must not.
  float turn;
  float rise;
  // Whether the root must be kept over the feet.
  uint32_t pins_root;
  uint32_t is_mirrored;
  // The radians to the left by which the hips turn under the chest.
  float twist;
} SfLayer;

// A box that moves.
typedef struct SfMover {
  uint32_t size;
  uint32_t tags;
  // Its name, which no other mover may share, and which must be the same on every peer. Those from 2^63 up are the
  // level's.
  uint64_t collider;
  // Its width, height and depth.
  struct SfVec3 dimensions;
  // Of its centre.
  struct SfMovement movement;
  struct SfMaterial material;
} SfMover;

// What a report says of the whole step.
typedef struct SfStep {
  uint32_t size;
  // The number of the step. A rollback repeats it with the events.
  uint32_t tick;
  uint32_t event_count;
  // Bits: 1 for a bad intent, 2 for a bad tick, 4 for a bad answer from the world, 8 while it is crushed, and 16 if a
  // buffer was full.
  uint32_t warnings;
  // Whether it is in a dash's window of invulnerability.
  uint32_t is_invulnerable;
  // The feet before the step, for drawing between ticks.
  struct SfVec3 start;
  // The normal of the wall that it runs along, slides down, climbs or hangs from, or zero.
  struct SfVec3 wall;
} SfStep;

// Something that happened, for sounds and effects. Its kind says which fields count.
typedef struct SfEvent {
  uint32_t size;
  // An `SfEventKind`.
  uint32_t kind;
  uint64_t collider;
  uint32_t tags;
  uint32_t from_mode;
  uint32_t to_mode;
  uint32_t button;
  float value;
  float speed;
  struct SfVec3 point;
  struct SfVec3 vector;
} SfEvent;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Peers must have the same revision for their hashes to agree.
uint32_t sf_simulation_revision(void);

// Sets the allocator for drivers, crowds and clips. Call it before making any, while no other thread is in Surefoot.
// Without it, a build with `std` uses the system's.
enum SfStatus sf_set_allocator(const struct SfAllocator *allocator, struct SfError *error);

// Makes it a camera that will cut to behind its character.
enum SfStatus sf_camera_init(struct SfCamera *camera, struct SfError *error);

// Moves it for one frame, after the character whose last step `report` is of. Before the first tick, a step of zero
// seconds gives a report.
enum SfStatus sf_camera_step(struct SfCamera *camera,
                             const struct SfTuning *tuning,
                             const struct SfReport *report,
                             const struct SfFrame *frame,
                             const struct SfWorld *world,
                             struct SfShot *shot,
                             struct SfError *error);

// Sets an intent's motion from a stick that is held to the `right` of the screen and `away` from the player. In first person,
// or over the shoulder, it sets the facing and the aim too.
enum SfStatus sf_camera_steer(const struct SfCamera *camera,
                              float right,
                              float away,
                              struct SfIntent *intent,
                              struct SfError *error);

// Makes it a character at rest with its feet at `position`, facing -Z with +Y up.
enum SfStatus sf_character_init(struct SfCharacter *character, struct SfVec3 position, struct SfError *error);

// Moves it for a tick of `seconds`, after the world has moved. Zero is a pause. `report` may be null.
enum SfStatus sf_character_step(struct SfCharacter *character,
                                const struct SfTuning *tuning,
                                const struct SfIntent *intent,
                                const struct SfWorld *world,
                                float seconds,
                                struct SfReport *report,
                                struct SfError *error);

enum SfStatus sf_character_read(const struct SfCharacter *character, struct SfBody *body, struct SfError *error);

// Makes an `SfChange` to it.
enum SfStatus sf_character_change(struct SfCharacter *character,
                                  uint32_t change,
                                  struct SfVec3 vector,
                                  struct SfError *error);

// Writes its state as bytes that any platform and any later release can load. `length` is set even if the buffer is too
// short. 2,048 bytes are enough.
enum SfStatus sf_character_save(const struct SfCharacter *character,
                                uint8_t *buffer,
                                size_t capacity,
                                size_t *length,
                                struct SfError *error);

// Makes it what `sf_character_save` wrote. It need not have been initialised.
enum SfStatus sf_character_load(struct SfCharacter *character,
                                const uint8_t *bytes,
                                size_t length,
                                struct SfError *error);

// Writes its exact difference from `old`, which the receiver has acknowledged. 1,024 bytes are enough.
enum SfStatus sf_character_write_delta(const struct SfCharacter *character,
                                       const struct SfCharacter *old,
                                       uint8_t *buffer,
                                       size_t capacity,
                                       size_t *length,
                                       struct SfError *error);

// Makes it what `sf_character_write_delta` wrote against `old`, which may be the same struct.
enum SfStatus sf_character_read_delta(struct SfCharacter *character,
                                      const struct SfCharacter *old,
                                      const uint8_t *bytes,
                                      size_t length,
                                      struct SfError *error);

// Takes the intent's presses as already seen. Call it after loading a save or handing a player another character, or it
// acts on them again. Do not call it for a rollback.
enum SfStatus sf_character_adopt_buttons(struct SfCharacter *character,
                                         const struct SfIntent *intent,
                                         struct SfError *error);

// Sets the layers that it is on and those that stop it, one to a bit. Both begin as all. On none, others pass through it.
enum SfStatus sf_character_set_layers(struct SfCharacter *character,
                                      uint32_t memberships,
                                      uint32_t layers,
                                      struct SfError *error);

enum SfStatus sf_clips_init(struct SfClips *clips, struct SfError *error);

// Add them in the same order on every peer, since state knows a clip by its place.
enum SfStatus sf_clips_add(struct SfClips *clips, const struct SfClip *clip, struct SfError *error);

// Does nothing to null, or to clips that have not been initialised.
void sf_clips_free(struct SfClips *clips);

enum SfStatus sf_crowd_init(struct SfCrowd *crowd, struct SfError *error);

// Does nothing to null, or to a crowd that has not been initialised.
void sf_crowd_free(struct SfCrowd *crowd);

// Moves the driver of each order for a tick of `seconds`, after the world has moved. They cannot enter each other. Their
// order settles ties, so keep it the same on every peer. If any order is refused, nobody moves.
enum SfStatus sf_crowd_step(struct SfCrowd *crowd,
                            const struct SfOrder *orders,
                            size_t count,
                            const struct SfWorld *world,
                            float seconds,
                            struct SfError *error);

// Makes it a driver at rest with its feet at `position`.
enum SfStatus sf_driver_init(struct SfDriver *driver, struct SfVec3 position, struct SfError *error);

// Does nothing to null, or to a driver that has not been initialised.
void sf_driver_free(struct SfDriver *driver);

// Makes one initialised driver the same as another, as a snapshot for a rollback.
enum SfStatus sf_driver_copy(struct SfDriver *driver, const struct SfDriver *from, struct SfError *error);

// Either of `body` and `agent` may be null. The hash covers the agent and the clips too.
enum SfStatus sf_driver_read(const struct SfDriver *driver,
                             struct SfBody *body,
                             struct SfAgent *agent,
                             struct SfError *error);

// Makes an `SfChange` to it.
enum SfStatus sf_driver_change(struct SfDriver *driver, uint32_t change, struct SfVec3 vector, struct SfError *error);

// Starts the action called `name` in the next tick, warped to end on `target` unless that is null.
enum SfStatus sf_driver_perform(struct SfDriver *driver,
                                const struct SfClips *clips,
                                const char *name,
                                const struct SfVec3 *target,
                                struct SfError *error);

// Fills `layers` with the clips to show in a frame that is drawn `lag` seconds behind the last tick. Only the first need
// have its size. `count` is set even if there is too little room. 16 are enough.
enum SfStatus sf_driver_layers(const struct SfDriver *driver,
                               const struct SfClips *clips,
                               float lag,
                               struct SfLayer *layers,
                               size_t capacity,
                               size_t *count,
                               struct SfError *error);

// Writes the name of one of the last tick's `marker_count` markers, with its final zero.
enum SfStatus sf_driver_marker(const struct SfDriver *driver,
                               uint32_t index,
                               char *name,
                               size_t capacity,
                               struct SfError *error);

// As `sf_character_save`. How long it is depends on the route.
enum SfStatus sf_driver_save(const struct SfDriver *driver,
                             uint8_t *buffer,
                             size_t capacity,
                             size_t *length,
                             struct SfError *error);

// Makes an initialised driver what `sf_driver_save` wrote.
enum SfStatus sf_driver_load(struct SfDriver *driver, const uint8_t *bytes, size_t length, struct SfError *error);

// As `sf_character_write_delta`.
enum SfStatus sf_driver_write_delta(const struct SfDriver *driver,
                                    const struct SfDriver *old,
                                    uint8_t *buffer,
                                    size_t capacity,
                                    size_t *length,
                                    struct SfError *error);

// Makes an initialised driver what `sf_driver_write_delta` wrote against `old`, which must be another driver.
enum SfStatus sf_driver_read_delta(struct SfDriver *driver,
                                   const struct SfDriver *old,
                                   const uint8_t *bytes,
                                   size_t length,
                                   struct SfError *error);

// As `sf_character_adopt_buttons`.
enum SfStatus sf_driver_adopt_buttons(struct SfDriver *driver, const struct SfIntent *intent, struct SfError *error);

// As `sf_character_set_layers`.
enum SfStatus sf_driver_set_layers(struct SfDriver *driver,
                                   uint32_t memberships,
                                   uint32_t layers,
                                   struct SfError *error);

// Whether a callback is to heed a collider for this query. `layers` has a bit for each layer that it is on.
uint32_t sf_query_accepts(const struct SfQuery *query,
                          uint64_t collider,
                          uint32_t tags,
                          uint32_t layers,
                          uint32_t can_move);

// Records whether an `SfButton` is down now. Call it on every frame: a tap between two ticks is kept.
enum SfStatus sf_intent_set_button(struct SfIntent *intent, uint32_t button, uint32_t is_down, struct SfError *error);

// Rounds a player's stick, facing, aim and buttons into 16 bytes. Simulate what `sf_intent_unpack` gives, on every peer.
enum SfStatus sf_intent_pack(const struct SfIntent *intent,
                             uint8_t *bytes,
                             struct SfError *error);

// Makes an intent of any 16 bytes.
enum SfStatus sf_intent_unpack(struct SfIntent *intent, const uint8_t *bytes, struct SfError *error);

// Checks what `surefoot bake --level` wrote, and uses it where it lies. The bytes must outlast the level.
enum SfStatus sf_level_open(struct SfLevel *level, const uint8_t *bytes, size_t length, struct SfError *error);

// The bytes of storage that `sf_level_set_movers` needs for `count` movers.
size_t sf_mover_storage(size_t count);

// Gives the level its movers as they are at the end of the coming tick. They are copied into `storage`, which needs no
// alignment, and which must be left alone until the next such call.
enum SfStatus sf_level_set_movers(struct SfLevel *level,
                                  const struct SfMover *movers,
                                  size_t count,
                                  void *storage,
                                  size_t storage_bytes,
                                  struct SfError *error);

// Checks what `surefoot bake --navmesh` wrote, and uses it where it lies. The bytes must outlast the navmesh.
enum SfStatus sf_navmesh_open(struct SfNavmesh *navmesh, const uint8_t *bytes, size_t length, struct SfError *error);

// Gives the nearest point of the navmesh. It is `SF_STATUS_BAD_VALUE` if there is none within 6 m.
enum SfStatus sf_navmesh_nearest(const struct SfNavmesh *navmesh,
                                 struct SfVec3 point,
                                 struct SfVec3 *nearest,
                                 struct SfError *error);

enum SfStatus sf_report_read(const struct SfReport *report, struct SfStep *step, struct SfError *error);

// Gives one of the step's `event_count` events, which are in order.
enum SfStatus sf_report_event(const struct SfReport *report,
                              uint32_t index,
                              struct SfEvent *event,
                              struct SfError *error);

// Makes it a preset of an `SfTuningKind`, or that kind's default if `name` is null.
enum SfStatus sf_tuning_init(struct SfTuning *tuning, uint32_t kind, const char *name, struct SfError *error);

// Sets a number, a count or a flag by a key such as "jump.height". A flag is 0 or 1.
enum SfStatus sf_tuning_set(struct SfTuning *tuning, const char *key, float value, struct SfError *error);

// Sets a choice, such as "ground.law", by its name.
enum SfStatus sf_tuning_set_choice(struct SfTuning *tuning, const char *key, const char *name, struct SfError *error);

// Sets a curve from `count` pairs of an input and an output.
enum SfStatus sf_tuning_set_curve(struct SfTuning *tuning,
                                  const char *key,
                                  const float *pairs,
                                  size_t count,
                                  struct SfError *error);

// Gives a number, a count or a flag.
enum SfStatus sf_tuning_get(const struct SfTuning *tuning, const char *key, float *value, struct SfError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SUREFOOT_H */
