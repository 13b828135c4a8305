"""What is known of the words in the names of measures. A word stands for all that share its stem."""

from teller.text.sentences import words

# On the left are keys, and on the right the wordings that stand for them.
WORDINGS = """
    gdp = gross domestic product, economy, economic, economic output, national output
    gni = gross national income, national income, gnp
    %gdp = of gdp, to gdp, of gross domestic product
    %gni = of gni, of gross national income, of national income
    gdp growth = growth of gdp, growth of gross domestic product
    growth = growth, rate of growth, rate of change, rate of increase, change, percentage change, chg
    price growth inflation = inflation
    price = cost of living
    price cpi = cpi, consumer price index, hicp, cpiu, cpi u, harmonised index of consumer prices
    price cpih = cpih
    price rpi = rpi, retail price index
    price pce = pce
    price producer = ppi, producer price, factory gate price, wholesale price
    real = real terms, inflation adjusted, adjusted for inflation, after inflation, constant prices, constant
    real = cvm, chained volume measure, chain linked volume, chained, volume terms
    nominal = current prices, cash terms, cur price, current us, current international, current dollars
    people = population, person, inhabitant, resident, citizen, individual, populous, human
    unemployment = jobless, joblessness, out of work, without a job
    employment = in work, job, workforce, labour force, labor force, working population, payroll, employee
    employment = worker, staff
    pay = wage, earnings, salary
    spending = expenditure, spent, budget, funding, outlay
    access electricity = have electricity, with electricity, had electricity
    death = death toll, died, die, dying, fatality, killed, mortality, dead
    homicide = murder
    cancer = malignant neoplasm
    cardiovascular = heart disease, cardiovascular disease
    road = road accident, road crash, road injury, road traffic, traffic accident, car crash
    firearm = gun
    health = healthcare, health care
    doctor = physician, medical doctor
    military = defence, defense
    aid = foreign aid, overseas aid, official development assistance, oda, development aid
    warhead = nuclear weapon, nuclear warhead, nuclear bomb, nuke
    smoking = tobacco, smoker
    literacy = literate
    fertility = fertility
    emission = emit, emitter, pollution
    co2 = carbon dioxide, carbon
    ghg = greenhouse gas, greenhouse
    electricity = power, electric
    wind = wind energy, wind farm, wind turbine
    solar = solar energy, solar panel, solar farm
    nuclear = nuclear energy, nuclear plant, nuclear reactor
    electricity = power station, power plant
    sterling = pound
    visit = trip
    farm = agricultural operation
    consume = intake
    employment = people working, people employed
    burglary = break in
    house price = home price
    stock price = share price
    currentaccount = current account
    forces = armed forces, hm forces
    hydro = hydropower, hydroelectric, hydroelectricity
    fossil = fossil fuel
    produce = production, output, generate, generation, producer
    consume = consumption, use, usage
    consumer = consumers, consumer
    agriculture = farming, agricultural sector
    urban = city, urban area, urbanised, urbanized
    rural = rural area, countryside
    immigrant = migrant, foreign born
    parliament = parliamentary seat, mps
    female = woman, women, girl
    male = man, men, boy
    child = children, kid, childhood
    youth = young, young people, youngster
    government = gov, govt
    corporation = corps
    administration = admin, adm
    labour = labor
    overseas = os, abroad
    excluding = excl, ex, except, less
    parttime = part time
    fulltime = full time
    equivalent = co2 equivalent, carbon dioxide equivalent, co2e
    fte = full time equivalent
    adjusted = seasonally adjusted, not seasonally adjusted, non seasonally adjusted, sa, nsa, unadjusted
    headcount = hc, headcount basis
    total = all items, both sexes, all ages, all persons, at birth, mid year, in all, as a whole
    total = all urban consumers, city average, at market prices
"""
# Their stems are those of other words.
UNSTEMMED = words("productivity employer employers consumer consumers important organic general us")
GRAMMAR = words(
    """a an the and or of in on at to for from by with as is are was were be been being has have had do does
    did that which who it its their his her they we i you our this these those there than then so also s into
    among amongst across within per up out about such both each all any no what where due"""
)
# Neither a claim nor a title changes its meaning by having or lacking one of these.
WEAK = """
    total overall number rate ratio share proportion percentage percent cent level figure amount size value
    average mean annual year yearly monthly month quarterly quarter estimate index headline official national
    nationwide country nation reported recorded adjusted headcount lfs ilo modeled modelled current latest
    data statistic series measure period count prevalence quantity volume term basis type category group
    thousand million billion aged age old people pace reading table source
"""
# A claim may use these and a series not.
INCIDENTAL = """
    stand stood reach hit remain stay come came make made account represent constitute comprise contribute
    affect lose lost see saw seen experience show shown get got provide supply enjoy face suffer run ran sit
    hold held post register log amount equal carry live home go went gone take took boast feature bring
    only just still already again even almost nearly around some mere further slight sharp steep modest small
    big large huge massive staggering whopping alarming new fresh marked steady strong sluggish
    robust rapid significant
    combined alone together however meanwhile addition contrast comparison here entire whole actual last
    edge tick inch back while well every time find found put now ever far much peak stable equivalent
    recent allocate went part passed more fewer responsible
"""
# Before a noun these narrow it, as in "small firms", so the pair is a key of its own.
MODIFIERS = "small big large new old home supply peak"
# Each narrows a measure to a part of what it covers, or turns it into another.
QUALIFIERS = """
    female male child youth teenage teenager elderly older younger senior pensioner infant adult student
    graduate black white asian hispanic latino indigenous aboriginal ethnic minority immigrant foreign
    disabled veteran urban rural regional local central federal private public household corporate core
    underlying food energy fuel rent housing house services goods manufacturing real nominal net gross median
    minimum maximum long short parttime fulltime temporary permanent excluding without extreme
        severe acute violent
    forecast projected target expected cumulative deficit debt surplus export import producer fte north south
    east west northern southern eastern western %gdp %gni co2 ghg methane cpi cpih rpi pce non
"""
# With the key on the left, a series need not be asked for by those on the right. After the bar come those
# that it stands for even if its title lacks them.
USUAL = """
    price = cpi cpih rpi pce | consumer inflation consume
    consumer = | cpi
    unemployment = 15- 16- 15-64 16-64 15-74 | employment adult
    employment = 15- 16- 15-64 16-64 20-64 |
    youth = 15-24 16-24 |
    emission = co2 ghg | equivalent produce responsible
    electricity = | produce source consume
    wind = renewable | electricity
    sterling = exchange | against worth
    dollar = @US |
    capacity = installed |
    crime = | offence offense
    parliament = | seat
    forest = land | cover area
    refugee = | host
    solar = renewable | electricity
    hydro = renewable |
    energy = primary final |
    inequality = gini coefficient atkinson |
    gdp = real market |
    fertility = | birth child female live /female
    obesity = 18- | adult
    literacy = 15- | adult
    smoking = | adult consume
    debt = government general gross public sector net |
    deficit = government general public sector | spending
    spending = government general public domestic |
    aid = given net | spending
    warhead = stockpile |
    immigrant = international stock |
    pay = weekly employment regular |
    expectancy = | birth
    health = | care
    death = best based occurred | cause disease
    urban = | live area
    rural = | live area
    poverty = | live
    access = | home
    measles = case |
    tax = revenue |
    government = public sector |
    nhs = public sector |
    civil = public sector |
    corporation = sector |
    administration = sector |
    police = public sector |
    forces = public sector |
"""
