-- Special rule: the dark.

rule "unlit-rooms" {
  before "explore" {
    name = "Light it, or blunder in",
    run = function(_, e)
      if e.who.kerosene > 0 and confirm(e.who, text("Spend 1 kerosene to light {}?", e.tile), { hint = 1 }) then
        e.who.kerosene = e.who.kerosene - 1
        say("{} spends 1 kerosene on a lamp.", e.who)
      else
        say("{} blunders in the dark.", e.who)
        e.who:draw_encounters(1)
      end
    end,
  },
}
