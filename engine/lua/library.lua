-- What scripts have of Lua's base, `math` and `string`. This file is never run: editors read it in place of their own
-- definitions, so that they flag all the rest.

---Fails unless a value is true, and returns it.
---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T
---@return any ...
function assert(value, message, ...) end

---Fails, which undoes the whole input.
---@param message any
---@param level? integer
function error(message, level) end

---The items of a list, in order.
---@generic T: table, V
---@param items T
---@return fun(items: V[], at?: integer): integer, V
---@return T
---@return integer
function ipairs(items) end

---The entries of a table: by numbers, strings, booleans, then entities by age.
---@generic T: table, K, V
---@param t T
---@return fun(t: table<K, V>, key?: K): K, V
---@return T
function pairs(t) end

---The entry after a key, in the order of `pairs`.
---@generic K, V
---@param t table<K, V>
---@param key? K
---@return K?
---@return V?
function next(t, key) end

---The arguments from a place on or, with `"#"`, their number.
---@param place integer|"#"
---@param ... any
---@return any
function select(place, ...) end

---The number that a text spells, or `nil`.
---@param value any
---@param base? integer
---@return number?
function tonumber(value, base) end

---A value as text. An entity gives its id.
---@param value any
---@return string
function tostring(value) end

---@alias type "nil"|"number"|"string"|"boolean"|"table"|"function"|"userdata"

---The type of a value. An entity is a `userdata`.
---@param value any
---@return type
function type(value) end

---What another file returns: `"items"` in the same pack, `"pack/items"` in one that it requires.
---@param name string
---@return unknown
function require(name) end

---@class mathlib
---@field huge number
---@field maxinteger integer
---@field mininteger integer
---@field pi number
math = {}

---A number without its sign.
---@generic T: number
---@param x T
---@return T
function math.abs(x) end

---Rounds up.
---@param x number
---@return integer
function math.ceil(x) end

---Rounds down.
---@param x number
---@return integer
function math.floor(x) end

---The remainder of a division that rounds towards zero.
---@param x number
---@param y number
---@return number
function math.fmod(x, y) end

---The greatest.
---@generic T: number
---@param x T
---@param ... T
---@return T
function math.max(x, ...) end

---The least.
---@generic T: number
---@param x T
---@param ... T
---@return T
function math.min(x, ...) end

---The whole part and the fraction.
---@param x number
---@return integer
---@return number
function math.modf(x) end

---The square root.
---@param x number
---@return number
function math.sqrt(x) end

---The equal whole number, or `nil`.
---@param x any
---@return integer?
function math.tointeger(x) end

---Which sort of number it is, or `nil`.
---@param x any
---@return "integer"|"float"|nil
function math.type(x) end

---@class stringlib
string = {}

---The bytes from one place to another.
---@param text string|number
---@param first? integer
---@param last? integer
---@return integer ...
function string.byte(text, first, last) end

---The text that has these bytes.
---@param ... integer
---@return string
function string.char(...) end

---Where the first match starts and ends, and its captures.
---@param text string|number
---@param pattern string|number
---@param start? integer
---@param is_plain? boolean
---@return integer?
---@return integer?
---@return any ...
function string.find(text, pattern, start, is_plain) end

---Fills a template such as `"%d of %s"`.
---@param template string|number
---@param ... any
---@return string
function string.format(template, ...) end

---Each match in turn.
---@param text string|number
---@param pattern string|number
---@param start? integer
---@return fun(): string, ...
function string.gmatch(text, pattern, start) end

---Replaces matches, and counts them.
---@param text string|number
---@param pattern string|number
---@param replacement string|number|table|function
---@param most? integer
---@return string
---@return integer
function string.gsub(text, pattern, replacement, most) end

---The number of bytes.
---@param text string|number
---@return integer
function string.len(text) end

---In small letters.
---@param text string|number
---@return string
function string.lower(text) end

---The captures of the first match.
---@param text string|number
---@param pattern string|number
---@param start? integer
---@return any ...
function string.match(text, pattern, start) end

---A text repeated.
---@param text string|number
---@param count integer
---@param separator? string|number
---@return string
function string.rep(text, count, separator) end

---The bytes backwards.
---@param text string|number
---@return string
function string.reverse(text) end

---The text from one place to another.
---@param text string|number
---@param first integer
---@param last? integer
---@return string
function string.sub(text, first, last) end

---In capitals.
---@param text string|number
---@return string
function string.upper(text) end
