-- expect: steps
function move(game)
  local big = string.rep("\0", 100000)
  local other = big .. "b"
  while true do local _ = big < other end
end
