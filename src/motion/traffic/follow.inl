// The tick of one vehicle: see follow.hpp.

/// The Intelligent Driver Model of Treiber, Hennecke and Helbing, less its harsh braking above the desired
/// speed.
BOULEVARD_PORTABLE Real idm_m_s2(Real speed, Real desired, Real gap, Real leader_speed, Real most,
                                 Real time_gap, Real min_gap) {
  const Real closing = (speed - leader_speed) / sqrt(most * (4 * driving::kIdmBrakeMs2));
  const Real crowding = (min_gap + max(Real(0.0F), speed * (time_gap + closing))) / gap;
  const Real share = min(speed / desired, Real(1.0F));
  return most * (1.0F - share * share * share * share - crowding * crowding);
}

/// The most that brings a vehicle to a speed within a beat, short of hard braking. A bend bounds the speed
/// this way, and not as the IDM's desired speed, near which gaps grow so wide that a turn would carry a third
/// less.
BOULEVARD_PORTABLE Real easing_m_s2(Real speed, Real top) {
  return max((top - speed) * (1 / kBeatS), Real(-driving::kFirmMs2));
}

/// The most that lets a vehicle stop within `room`: it joins the curve of steady braking, or brakes as it
/// must.
BOULEVARD_PORTABLE Real stopping_m_s2(Real speed, Real room) {
  const Real allowed = sqrt(max(room - speed * kTickS, Real(0.0F)) * (2 * driving::kBrakeMs2));
  return max((allowed - speed) * (1 / kTickS), -speed * speed / max(room + room, Real(0.001F)));
}

BOULEVARD_PORTABLE void follow_leader(const FollowingView& f, uint32_t i) {
  const Int leader = load(f.leader.data(), i);
  const Real speed = load(f.speed_m_s.data(), i);
  const Real moved = load(f.moved_m.data(), i);
  const Real gap = load(f.gap_m.data(), i) + gather(f.moved_m.data(), leader) - moved;
  const Real room = max(load(f.stop_m.data(), i) - moved, Real(0.0F));
  const Real wanted = idm_m_s2(speed, load(f.desired_m_s.data(), i), max(gap, Real(0.05F)),
                               gather(f.speed_m_s.data(), leader), load(f.acceleration_m_s2.data(), i),
                               load(f.time_gap_s.data(), i), load(f.min_gap_m.data(), i));
  const Real allowed = min(easing_m_s2(speed, load(f.top_m_s.data(), i)), stopping_m_s2(speed, room));
  const Real acceleration = max(min(wanted, allowed), Real(-driving::kHardestMs2));

  // It stops exactly where the speed would turn negative, and never reaches its leader or its stopping place.
  const Real faster = speed + acceleration * kTickS;
  const Real step = select(faster > 0.0F, (speed + faster) * (kTickS / 2),
                           speed * speed / max(acceleration * -2.0F, Real(0.001F)));
  const Real most = max(min(room, gap - 0.1F), Real(0.0F));
  const Real next = max(faster, Real(0.0F));
  store(f.next_speed_m_s.data(), i, select(step < most, next, min(next, most * (1 / kTickS))));
  store(f.next_moved_m.data(), i, moved + min(step, most));
}

/// On the beat: adds the distance moved, and the time that the twin with the street to itself takes for it.
BOULEVARD_PORTABLE void count_distance(const FollowingView& f, uint32_t i) {
  const Real moved = load(f.moved_m.data(), i);
  const Real before = load(f.free_m_s.data(), i);
  const Real share = before / load(f.desired_m_s.data(), i);
  const Real headroom = max(1.0F - share * share * share * share, Real(0.02F));
  const Real gained = load(f.acceleration_m_s2.data(), i) * 2.0F * headroom * moved;
  const Real after =
      max(min(sqrt(before * before + gained), load(f.top_m_s.data(), i)), load(f.speed_m_s.data(), i));
  const Real time = min(moved * 2.0F / max(before + after, Real(0.01F)), Real(kBeatS));
  store(f.free_m_s.data(), i, after);
  store(f.free_s.data(), i, load(f.free_s.data(), i) + time);
  store(f.travelled_m.data(), i, load(f.travelled_m.data(), i) + moved);
}
