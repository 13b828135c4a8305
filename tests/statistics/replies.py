"""Invented figures in the shapes that statistical services send."""

import json

_SCHEMAS = "http://www.sdmx.org/resources/sdmxml/schemas/v2_1"


def world_bank_row(place, year, value, name="Ferry passengers (per 1,000 people)"):
    return {
        "indicator": {"id": "IS.FRY.PSGR", "value": name},
        "country": {"id": place[:2].upper(), "value": place},
        "countryiso3code": place[:3].upper(),
        "date": str(year),
        "value": value,
        "unit": "",
        "obs_status": "",
        "decimal": 1,
    }


def ons_page(title, months, released="2025-06-16T23:00:00.000Z", **about):
    return {
        "years": [],
        "months": [{"date": date, "value": value, "quarter": ""} for date, value in months.items()],
        "type": "timeseries",
        "uri": "/economy/ferries/timeseries/ab12/fry",
        "description": {"title": title, "cdid": "AB12", "unit": "", "releaseDate": released} | about,
    }


def json_stat(dimensions, values, **more):
    """`dimensions` holds the labels of each, by id."""
    return {
        "version": "2.0",
        "class": "dataset",
        "label": "Ferry passengers by sex and year",
        "updated": "2025-06-01T09:00:00Z",
        "id": list(dimensions),
        "size": [len(each) for each in dimensions.values()],
        "dimension": {
            id_: {
                "label": id_,
                "category": {
                    "index": {f"c{n}": n for n in reversed(range(len(labels)))},
                    "label": {f"c{n}": label for n, label in enumerate(labels)},
                },
            }
            for id_, labels in dimensions.items()
        },
        "value": values,
    } | more


def sdmx_data(body, attributes="", footer=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <m:StructureSpecificData xmlns:m="{_SCHEMAS}/message" xmlns:g="{_SCHEMAS}/data/generic">
      <m:Header><m:Prepared>2025-07-01T10:00:00Z</m:Prepared></m:Header>
      <m:DataSet {attributes}>{body}</m:DataSet>{footer}
    </m:StructureSpecificData>"""


def sdmx_structure(owner, flow, name, codes, updated=None, on_concepts=False):
    """`codes` holds the names of each dimension's codes. The IMF ties them to concepts."""

    def ref(package, kind, id_, more=""):
        return f'<Ref agencyID="{owner}" package="{package}" class="{kind}" id="{id_}" {more}/>'

    def named(tag, id_, words, inner="", before=""):
        own = "" if tag in ("Code", "Concept") else f'agencyID="{owner}" version="1.0"'
        return f'<s:{tag} id="{id_}" {own}>{before}<c:Name xml:lang="en">{words}</c:Name>{inner}</s:{tag}>'

    def coded(tag, id_):
        listed = ref("codelist", "Codelist", f"CL_{id_}", 'version="1.0"')
        return f"<s:{tag}><s:Enumeration>{listed}</s:Enumeration></s:{tag}>"

    in_scheme = 'maintainableParentID="CS" maintainableParentVersion="1.0"'
    lists = "".join(
        named("Codelist", f"CL_{id_}", id_, "".join(named("Code", *each) for each in names.items()))
        for id_, names in codes.items()
    )
    concepts = "".join(
        named("Concept", id_, id_.title(), coded("CoreRepresentation", id_) * on_concepts) for id_ in codes
    )
    dimensions = "".join(
        f"""<s:Dimension id="{id_}" position="{n}">
          <s:ConceptIdentity>{ref("conceptscheme", "Concept", id_, in_scheme)}</s:ConceptIdentity>
          {coded("LocalRepresentation", id_) * (not on_concepts)}
        </s:Dimension>"""
        for n, id_ in enumerate(codes, 1)
    )
    components = f"""<s:DataStructureComponents>
      <s:DimensionList id="DimensionDescriptor">{dimensions}</s:DimensionList></s:DataStructureComponents>"""
    note = f"""<c:Annotations><c:Annotation><c:AnnotationTitle>{updated}</c:AnnotationTitle>
      <c:AnnotationType>UPDATE_DATA</c:AnnotationType></c:Annotation></c:Annotations>"""
    layout = ref("datastructure", "DataStructure", "DSD", 'version="1.0"')
    dataflow = named("Dataflow", flow, name, f"<s:Structure>{layout}</s:Structure>", note * bool(updated))
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <m:Structure xmlns:m="{_SCHEMAS}/message" xmlns:s="{_SCHEMAS}/structure" xmlns:c="{_SCHEMAS}/common">
      <m:Header><m:ID>1</m:ID><m:Test>false</m:Test><m:Prepared>2025-07-01T10:00:00</m:Prepared>
        <m:Sender id="{owner}"/></m:Header>
      <m:Structures>
        <s:Dataflows>{dataflow}</s:Dataflows>
        <s:Codelists>{lists}</s:Codelists>
        <s:Concepts>{named("ConceptScheme", "CS", "Concepts", concepts)}</s:Concepts>
        <s:DataStructures>{named("DataStructure", "DSD", name, components)}</s:DataStructures>
      </m:Structures>
    </m:Structure>"""


def saved(data):
    return data.encode() if isinstance(data, str) else json.dumps(data).encode()


def figures(series):
    return {period.label: value for period, value in zip(series.periods, series.values, strict=True)}
