-- Actions are offered in the order in which they are declared, so the everyday ones load first.
require "moving"
require "searching"
require "trading"
