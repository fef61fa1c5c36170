-- expect: steps
function move(game)
  local text = "2.47032822920623272088284396434110686182529901307162382212792841250337753635e-324"
  while true do tonumber(text) end
end
