-- The tutorial has no time limit: its tension deck is refilled, and nobody needs ink ribbons.
rule "all-the-time-in-the-world" { modify "reshuffles" { set = true } }
