-- expect: steps
function move(game)
  local big = ("x"):rep(1000):rep(2000)
  local t = { [big .. "a"] = 1 }
  return setmetatable(t, { __index = t })[big .. "b"]
end
